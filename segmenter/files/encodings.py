"""Decode with the one codec that the user or a byte order mark names.

No other encoding is ever used in its place. Legacy codecs accept nearly any bytes, so `_misfit`
refuses the mix-ups that they would pass as garbled text.
"""

import codecs
import io
import re
from contextlib import suppress

MARK_BYTES = 4
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # begins as UTF-16's does
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
    b"\x84\x31\x95\x33": "gb18030",
}
# Files that go by these names commonly use their supersets' characters.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "big5hkscs", "utf-8-sig": "utf-8"}
# Where Python's tables differ from those of Windows, which writes most such files.
_EUROS = {"gb18030": b"\x80", "big5hkscs": b"\xa3\xe1"}
_BIG5_MARKS = dict(zip("•､‾∼♁☉¥¢£￭", "‧﹑¯～⊕⊙￥￠￡▓", strict=True))

_CHINESE = "[\u2010-\u2027\u3000-\u9fff\uff01-\uff5e\U0001f300-\U0003ffff]"  # or emoji
_OTHER_WAY_ROUND = {"utf-16-le": "utf-16-be", "utf-16-be": "utf-16-le"}
_PRIVATE_USE = "[\ue000-\uf8ff]"
# Two in five Big5 characters have a second byte that GB2312 forbids, so runs this long are rare.
_NOT_BIG5_RUN = 16


def _read_euro(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    euro = _EUROS.get(error.encoding)
    if euro and error.object.startswith(euro, error.start):
        return "€", error.start + len(euro)
    raise error


codecs.register_error("segmenter.euro", _read_euro)


class WrongEncoding(ValueError):
    def __init__(self, problem: str, lines_before: int = 0) -> None:
        super().__init__(problem)
        self.lines_before = lines_before


class Decoder:
    """Turns the pieces of a file into text, with `\\n` for any line end unless those are kept."""

    def __init__(
        self, encoding: str, head: bytes, option: str, keep_line_ends: bool = False
    ) -> None:
        marked = next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)
        self._name = marked or codecs.lookup(encoding).name
        self._codec = _SUPERSETS.get(self._name, self._name)
        self._decoder = codecs.getincrementaldecoder(self._codec)("segmenter.euro")
        self._newlines = io.IncrementalNewlineDecoder(None, translate=not keep_line_ends)
        self._option, self._marked, self._checked = option, bool(marked), bool(marked)

    def decode(self, data: bytes) -> str:
        """The last piece is the empty one."""
        if not self._checked:
            self._checked = not data.isascii() or b"\0" in data  # ASCII tells nothing
            if self._checked and (seems := _misfit(data, self._codec)):
                raise self._refusal(seems)
        state = self._decoder.getstate()
        try:
            text = self._decoder.decode(data, not data)
            while not data and self._codec in _EUROS and self._decoder.getstate()[0]:
                text += self._decoder.decode(b"", True)  # what follows a euro sign at the very end
        except UnicodeError:
            self._decoder.setstate(state)
            raise self._refusal(None, self._lines_before_error(data)) from None
        if self._name == "big5":
            for mark, as_on_windows in _BIG5_MARKS.items():
                text = text.replace(mark, as_on_windows)
        return self._newlines.decode(text, not data)

    def _refusal(self, seems: str | None, lines_before: int = 0) -> WrongEncoding:
        if self._marked:
            advice = "Its byte order mark says that it is, so it is damaged or mixes encodings"
        elif seems:
            advice = f"It looks like {seems.upper()}: read it with {self._option} {seems}"
        else:
            advice = (
                f"Name the file's encoding with {self._option}, "
                "such as gb18030, big5, utf-16-le or utf-8"
            )
        return WrongEncoding(f"this is not {self._name.upper()} text. {advice}", lines_before)

    def _lines_before_error(self, data: bytes) -> int:
        lines = 0
        with suppress(UnicodeError):
            for i in range(len(data)):
                lines += self._decoder.decode(data[i : i + 1]).count("\n")
        return lines


def _misfit(data: bytes, codec: str) -> str | None:
    """What the bytes look like, if they are plainly not in this encoding."""
    wide = codec.startswith(("utf-16", "utf-32"))
    if codec == "utf-8" and b"\0" not in data:
        return None
    if re.search(_CHINESE, _if_valid(data, "utf-8")) and not (wide and b"\0" in data):
        return None if codec == "utf-8" else "utf-8"
    if not wide and b"\0" in data:
        even, odd, breaks = data[::2].count(0), data[1::2].count(0), data.count(b"\n")
        zeroed_breaks = max(data.count(b"\n\0"), data.count(b"\0\n"))
        if 4 * (even + odd) > len(data) or 2 * zeroed_breaks > breaks:
            return "utf-16-le" if odd >= even else "utf-16-be"
    if codec in _OTHER_WAY_ROUND:
        units = [data[k : k + 2] for k in range(0, min(len(data), 4096), 2)]
        line_end = "\n".encode(codec)
        if line_end[::-1] in units and line_end not in units:
            return _OTHER_WAY_ROUND[codec]
    if codec == "gb18030":
        text = _if_valid(data, codec)
        private = len(re.findall(_PRIVATE_USE, text))
        if private > max(1, len(re.findall(_CHINESE, text)) / 8) and _if_valid(data, "big5hkscs"):
            return "big5"
    elif wide or codec.startswith(("big5", "cp950", "cp1252", "iso8859-1")):
        text = data.decode("gb2312", "replace")
        if len(re.findall(_CHINESE, text)) >= _NOT_BIG5_RUN * (1 + text.count("\ufffd")):
            return "gb18030"
    return None


def _if_valid(data: bytes, codec: str) -> str:
    try:  # a long piece may stop in the middle of a character
        return codecs.getincrementaldecoder(codec)().decode(data, len(data) < 64)
    except UnicodeError:
        return ""
