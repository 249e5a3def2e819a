import gzip
import itertools
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import SEG, read, seg, write

import segmenter
from segmenter import InputError, Segmenter
from segmenter.batch.formats import Renderer
from segmenter.files import reading

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses signals and devices")


@pytest.mark.parametrize("jobs", [1, 3])
def test_many_equals_a_loop(texts, jobs):
    cutter, items = (
        Segmenter(user_words=["云 杉"]),
        [*texts, "", " ", "云", "杉\n\n木", "\u0301a"] * 60,
    )
    assert list(cutter.cut_many(items, jobs)) == list(map(cutter.cut, items))
    assert list(cutter.tag_many(items, jobs)) == list(map(cutter.tag, items))


def test_many_is_lazy_and_answers_what_came_before_an_error():
    assert next(Segmenter().cut_many(itertools.repeat("我的"))) == ["我", "的"]
    results = Segmenter().cut_many(["我"] * 100 + [None])
    assert len(list(itertools.islice(results, 100))) == 100
    with pytest.raises(TypeError):
        next(results)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("size", [1, 2, 3, 7, 1000])
def test_blocks_of_any_size_give_the_same_lines(encoding, size):
    path = write("text", "我𠮷\r\n\r\n长长长长\r末", encoding)
    blocks = reading.read_blocks(path, encoding.removesuffix("-sig"), size)
    assert [line for block in blocks for line in block.lines()] == list(
        enumerate(["我𠮷", "", "长长长长", "末"], 1)
    )


def test_a_line_past_the_limit(monkeypatch):
    monkeypatch.setattr(reading, "TEXT_CHARACTERS", 100)
    with pytest.raises(InputError, match="line 2: longer than 100"):
        list(reading.read_blocks(write("text", "a\n" + "b" * 500), size=10))


def test_a_large_file_keeps_its_order(texts):
    lines = [f"{n}{text}" if n % 7 else "" for n, text in enumerate(texts * 200)]
    seg("cut", "-i", write("in.txt", "\n".join(lines)), "-o", "out.txt", "-j", 3)
    assert read("out.txt").splitlines() == [" ".join(segmenter.cut(line)) for line in lines]


def test_a_folder_is_mirrored_and_a_bad_file_stops_nothing_else():
    write("in/a.txt", "我的")
    write("in/bad.txt", "好\n\n中文编码", "gbk")
    write("in/empty.txt", "")
    write("in/inner/c.txt.gz", gzip.compress("你的\r\n".encode()))
    write("in/short.gz", gzip.compress(b"abc" * 99)[:-6])
    write("in/out/bad.txt", "earlier")
    for _ in range(2):
        errors = seg("cut", "-i", "in", "-o", "in/out", status=1).stderr
        assert "bad.txt, line 1" in errors and "--encoding" in errors and "short.gz" in errors
    assert sorted(os.listdir("in/out")) == ["a.txt", "bad.txt", "empty.txt", "inner"]
    assert (read("in/out/a.txt"), read("in/out/bad.txt"), read("in/out/empty.txt")) == (
        "我 的\n",
        "earlier",
        "",
    )
    assert gzip.decompress(Path("in/out/inner/c.txt.gz").read_bytes()).decode() == "你 的\n"


@pytest.mark.parametrize("encoding", ["gb18030", "big5", "utf-16"])
def test_encodings(encoding):
    write("text", "abc\n我的圖書館\n", encoding)
    assert seg("cut", "-i", "text", "--encoding", encoding).stdout == "abc\n我 的 圖書館\n"
    line = 1 if encoding == "utf-16" else 2
    assert f"text, line {line}:" in seg("cut", "-i", "text", status=1).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("cut", "-i", "in/a.txt", "-o", "in/../in/a.txt"),
        ("cut", "-i", "in", "-o", "in"),
        ("cut", "我", "-u", "in/a.txt", "-o", "in/a.txt"),
        ("train", "in/a.txt", "-o", "in/a.txt"),
        ("train", "in", "-o", "in/a.txt"),
    ],
)
def test_an_input_is_never_overwritten(arguments):
    write("in/a.txt", "我的\n")
    seg(*arguments, status=1)
    assert read("in/a.txt") == "我的\n"


def test_a_field_is_cut_and_the_rest_is_kept_exactly():
    line = '{"n": 1.10, "in": {"text": "我的"},  "text" : "我的\\n博客\\ud800", "big": 1e999}\n'
    rest = '\n{"text": null}\n'
    done = seg("cut", "--field", "text", stdin=line + rest)
    assert done.stdout == line.replace("我的\\n博客", "我 的\\n博客 ") + rest
    record = json.loads(seg("tag", "--field", "text", "--format", "jsonl", stdin=line).stdout)
    assert record["text"][2] == {"word": "博客", "start": 3, "end": 5, "tag": "NOUN"}
    for bad in ("{", "[]", '{"text": 3}', '{"other": ""}'):
        assert "line 2" in seg("cut", "--field", "text", stdin=line + bad, status=1).stderr


def start(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*SEG, *arguments], encoding="utf-8", **pipes)


def test_lines_piped_one_at_a_time_are_answered_at_once():
    with start("cut", "-j", "2") as process:
        for _ in range(4):
            print("我的", file=process.stdin, flush=True)
            assert process.stdout.readline() == "我 的\n"


@posix_only
def test_a_closed_pipe_ends_quietly():
    write("text", "我的博客\n" * 500_000)
    with start("cut", "-i", "text") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_run_leaves_the_earlier_output(name):
    write("out.txt", "earlier")
    with start("cut", "-o", "out.txt") as process:
        print("我的", file=process.stdin, flush=True)
        while len(os.listdir()) < 2:
            time.sleep(0.01)
        time.sleep(0.1)
        process.send_signal(getattr(signal, name))
        assert process.wait() != 0 and "Traceback" not in process.stderr.read()
    assert read("out.txt") == "earlier"
    assert name == "SIGKILL" or os.listdir() == ["out.txt"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk():
    assert "No space" in seg("cut", "我的", "-o", "/dev/full", status=1).stderr


def test_json_lines_equal_the_library_s_tokens():
    lines = ['说"好"\\\x00\x1b\u2028吧', "", "𠮷 a\tb " * 300 + "科学院"]
    cutter = Segmenter(user_words=[("a\tb", '"')])
    render = Renderer(cutter, tags=True, format="jsonl", search=True)
    output = render(reading.Block("\n".join(lines) + "\n", "text", 1)).decode()
    tokens = [[token._asdict() for token in cutter.tokenize(line, True, True)] for line in lines]
    records = list(map(json.loads, output.splitlines()))
    assert records == [{"text": a, "tokens": b} for a, b in zip(lines, tokens, strict=True)]


@posix_only
def test_standard_output_by_name_is_appended_to():
    with write("log", "kept\n").open("a") as log:
        subprocess.run([*SEG, "cut", "我的", "-o", "/dev/stdout"], stdout=log, check=True)
    assert read("log") == "kept\n我 的\n"
