"""Name the files that are not text, by how they begin."""

import os
import re

from segmenter.errors import InputError
from segmenter.files.compression import decompressing

HEAD_BYTES = 512

_SIGNATURES = {
    rb"PK\x03\x04.{26}segmenter\.json": "a model",
    rb"PK(\x03\x04|\x05\x06)": "a zip archive",
    rb".{257}ustar(\0|  \0)|.{99}\0[0-7 ]{7}\0": "a tar archive",
    rb"7z\xbc\xaf|Rar!\x1a\x07|\x28\xb5\x2f\xfd": "a 7z, RAR or Zstandard archive",
    rb"\x1f\x8b\x08": "a compressed archive",
    rb"\xd0\xcf\x11\xe0\xa1\xb1": "a Word, Excel or PowerPoint file",
    rb"\{\\rtf1": "a Word file (RTF)",
    rb"%PDF-\d": "a PDF file",
    rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.{0,500}\0": "a picture",
    rb"RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*|\0...ftyp(hei|avif|mif1)": "a picture",
    rb"RIFF....(WAVE|AVI )|ID3[\2-\4]|OggS\0|\0...ftyp": "a sound or video file",
    rb"PAR1\x15": "a Parquet file",
    rb"SQLite format 3\0": "an SQLite database",
    rb"\x40\x15\0\0[DE]CS": "a Sogou cell dictionary",
    rb"\x80[\4\5]\x95|\x80[\2\3][]}c(]|\x93NUMPY|(?=.*?\0{8}).*?[\1-\7]": "binary data",
}
_ANY_SIGNATURE = re.compile(b"|".join(_SIGNATURES), re.DOTALL)
_ZIPPED_DOCUMENTS = {
    ".docx": "a Word file",
    ".xlsx": "an Excel file",
    ".pptx": "a PowerPoint file",
    ".odt": "an OpenDocument file",
    ".ods": "an OpenDocument file",
    ".epub": "an EPUB book",
}


def kind_of(head: bytes, name: str) -> str | None:
    """What a file that begins with these bytes is, or None if it may be text."""
    if not _ANY_SIGNATURE.match(head):
        return None
    kind = next(kind for start, kind in _SIGNATURES.items() if re.match(start, head, re.DOTALL))
    suffix = os.path.splitext(name)[1].lower()
    return _ZIPPED_DOCUMENTS.get(suffix, kind) if "zip" in kind else kind


def kind_of_file(path: str) -> str | None:
    """None also for what cannot be looked into, such as a pipe."""
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file, decompressing(file, "") as content:
            return kind_of(content.read(HEAD_BYTES), path)
    except (OSError, InputError):
        return None
