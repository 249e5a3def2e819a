"""Encodings, compression, and files that are not text."""

import bz2
import gzip
import io
import lzma
import pickle
import tarfile
import zipfile
from pathlib import Path

import pytest
from conftest import SAMPLE, read, seg, write
from hypothesis import given
from hypothesis import strategies as st

from segmenter import InputError
from segmenter.files import reading
from segmenter.files.encodings import Decoder

SIMPLIFIED = "今天的天气很好，我们一起去图书馆看书，然后回家吃饭。\n"
TRADITIONAL = "今天的天氣很好，我們一起去圖書館看書，然後回家吃飯。\n"


def text_of(content, encoding="utf-8", name="text", **options):
    return "".join(b.text for b in reading.read_blocks(write(name, content), encoding, **options))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("size", [1, 2, 3, 7, 1000])
def test_blocks_of_any_size_give_the_same_lines(encoding, size):
    path = write("text", "我𠮷\r\n\r\n长长长长\r末", encoding)
    blocks = reading.read_blocks(path, encoding.removesuffix("-sig"), size)
    assert [line for block in blocks for line in block.lines()] == list(
        enumerate(["我𠮷", "", "长长长长", "末"], 1)
    )


@given(st.text("我\r\n"), st.integers(1, 9))
def test_line_ends_can_be_kept(text, size):
    blocks = list(reading.read_blocks(write("text", text + "\n"), size=size, keep_line_ends=True))
    done = ""
    for block in blocks:
        assert block.line == len(done.splitlines()) + 1
        done += block.text
    assert done == text + "\n"


def test_a_line_past_the_limit(monkeypatch):
    monkeypatch.setattr(reading, "TEXT_CHARACTERS", 100)
    with pytest.raises(InputError, match="line 2: longer than 100"):
        list(reading.read_blocks(write("text", "a\n" + "b" * 500), size=10))


@pytest.mark.parametrize("encoding", ["gb18030", "big5", "utf-16-le"])
def test_a_named_encoding(encoding):
    write("text", "abc\n我的圖書\n", encoding)
    assert seg("cut", "-i", "text", "-d", "", "--encoding", encoding).stdout == "abc\n我的圖書\n"
    line = 1 if encoding == "utf-16-le" else 2
    assert f"text, line {line}:" in seg("cut", "-i", "text", status=1).stderr


@pytest.mark.parametrize("named", ["utf-8", "gbk", "big5", "utf-16-be"])
@pytest.mark.parametrize("real", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "gb18030"])
def test_a_byte_order_mark_counts_before_the_name(real, named):
    assert text_of(f"\ufeff{SIMPLIFIED}".encode(real), named) == SIMPLIFIED


@pytest.mark.parametrize(
    ("text", "real", "named"),
    [
        *(
            (text, "utf-8", "gbk")
            for text in ("你好", "好a", "abc\n" * 99_999 + "你好", SIMPLIFIED)
        ),
        ("你好", "utf-8", "big5"),
        ("你好", "utf-8", "utf-16-le"),
        ("你好", "utf-8", "latin-1"),
        (TRADITIONAL, "big5", "gbk"),
        (SIMPLIFIED, "gb18030", "big5"),
        (SIMPLIFIED + "a", "gb18030", "utf-16-le"),
        ("你好\n", "utf-16-le", "utf-8"),
        ("abc", "utf-16-be", "gbk"),
    ],
    ids=lambda value: ascii(value[:9]),
)
def test_a_file_plainly_in_another_encoding_is_refused_with_advice_that_works(text, real, named):
    with pytest.raises(InputError, match=f"--words-encoding {real}$"):
        text_of(text.encode(real), named, option="--words-encoding")
    assert text_of(text.encode(real), real).strip() == text.strip()


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-16-le", "utf-16-be"])
def test_no_word_or_line_is_refused_in_its_own_encoding(encoding):
    lines = read(SAMPLE).splitlines()
    for text in {"学习", "联通", *lines, *(word.split("/")[0] for word in " ".join(lines).split())}:
        data = f"{text}\n".encode(encoding, "ignore")
        assert Decoder(encoding, data, "").decode(data) == data.decode(encoding)


@pytest.mark.parametrize(("text", "words"), [("utf-8", "gbk"), ("gbk", "utf-8")])
def test_a_word_list_has_an_encoding_of_its_own(text, words):
    files = ["-i", write("text", "我的博客", text), "-u", write("words", "的博\n", words)]
    command = ["cut", *files, "--force-words", "--encoding", text, "--words-encoding"]
    assert seg(*command, words).stdout == "我 的博 客\n"
    assert "with --words-encoding" in seg(*command, text, status=1).stderr


def test_a_stray_nul_is_text():
    assert text_of("我\0\n") == "我\0\n"
    assert text_of("我\0的博客\n".encode("gbk"), "gbk") == "我\0的博客\n"


def test_big5_is_read_as_windows_writes_it_with_hong_kong_s_characters():
    marks = "約翰‧史密斯～€5￥﹑¯⊕⊙￠￡▓"
    assert text_of(marks.encode("cp950") + "嘅①".encode("big5hkscs"), "big5") == marks + "嘅①\n"


@given(st.text("€5元a\n"), st.integers(1, 9))
def test_a_euro_sign_anywhere(text, size):
    text = "售" + text
    for name, euro in (("gbk", b"\x80"), ("big5", b"\xa3\xe1")):
        data = euro.join(part.encode(name) for part in text.split("€"))
        assert text_of(data, name, size=size) == text.removesuffix("\n") + "\n"


@pytest.mark.parametrize(("suffix", "library"), [(".gz", gzip), (".bz2", bz2), (".xz", lzma)])
def test_compressed_files(suffix, library):
    packed = library.compress(SIMPLIFIED.encode("utf-16"))
    assert text_of(packed) == text_of(packed, name="a" + suffix) == SIMPLIFIED
    for damaged in (packed[:-9], packed[:12] + b"?" * 99, b"plain text"):
        with pytest.raises(InputError, match=f"damaged {suffix}"):
            text_of(damaged, name="a" + suffix)
    seg("cut", "a b", "-o", "out" + suffix)
    assert library.decompress(Path("out" + suffix).read_bytes()) == b"a b\n"


def archive(name):
    buffer = io.BytesIO()
    if ".tar" in name:
        with tarfile.open(fileobj=buffer, mode="w:" + name.partition(".tar")[2][1:]) as tar:
            tar.add(SAMPLE, "a.txt")
    else:
        with zipfile.ZipFile(buffer, "w") as zipped:
            zipped.write(SAMPLE, "a.txt")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        *((name, None, "tar archive") for name in ("a.tar", "a.tar.gz", "a.tar.xz")),
        ("a.zip", None, "zip archive"),
        ("a.docx", None, "Word"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Word"),
        ("a.txt", b"\x89PNG\r\n\x1a\n", "picture"),
        ("a.jpg", b"\xff\xd8\xff\xe0", "picture"),
        ("a.pdf", b"%PDF-1.7\n", "PDF"),
    ],
)
def test_what_is_not_text_is_named(name, content, kind):
    with pytest.raises(InputError, match=kind) as refusal:
        text_of(content or archive(name), "gb18030", name)
    assert "encoding" not in str(refusal.value)


@pytest.mark.parametrize("start", ["PK", "BMW", "GIF89a", "ID3", "BZh9", "PAR1", "RIFF", "%PDF"])
def test_text_may_begin_as_a_signature_does(start):
    assert text_of(start + SIMPLIFIED) == start + SIMPLIFIED


def old_tar():
    return b"a.txt".ljust(100, b"\0") + b"0000644\0".ljust(412, b"\0") + "我的".encode()


@pytest.mark.parametrize(
    "data",
    [
        pickle.dumps(["我的"]),
        b"\x7fELF\2\1\1" + bytes(60),
        b"\x40\x15\0\0DCS\1" + bytes(60),
        old_tar(),
        gzip.compress(gzip.compress(b"a")),
    ],
    ids=["pickle", "program", "Sogou", "old tar", "gzip twice"],
)
def test_other_binary_files_are_neither_read_nor_replaced(data):
    Path("data").write_bytes(data)
    assert "not text" in seg("cut", "-i", "data", status=1).stderr
    seg("cut", "我的", "-o", "data", status=1)
    assert Path("data").read_bytes() == data


@pytest.mark.parametrize(
    ("real", "named"),
    [("gb18030", "latin-1"), ("utf-16-le", "utf-16-be"), ("utf-16-be", "utf-16-le")],
)
def test_names_that_accept_any_bytes(real, named):
    Path("a").write_bytes(("今天天气很好，我们去公园散步。\n" * 2).encode(real))
    assert f"--encoding {real}" in seg("cut", "-i", "a", "--encoding", named, status=1).stderr
