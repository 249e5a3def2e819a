import gzip
import itertools
import json
import os
import shutil
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import pytest
from conftest import SEG, read, seg, write

import segmenter
from segmenter import Segmenter
from segmenter.batch.formats import Renderer
from segmenter.files import reading
from segmenter.pipeline.selection import Selection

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
    write("out/bad.txt", "earlier")
    for _ in range(2):
        errors = seg("cut", "-i", "in", "-o", "out", status=1).stderr
        assert "bad.txt, line 1" in errors and "--encoding" in errors and "short.gz" in errors
    assert sorted(os.listdir("out")) == ["a.txt", "bad.txt", "empty.txt", "inner"]
    assert (read("out/a.txt"), read("out/bad.txt"), read("out/empty.txt")) == (
        "我 的\n",
        "earlier",
        "",
    )
    assert gzip.decompress(Path("out/inner/c.txt.gz").read_bytes()).decode() == "你 的\n"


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
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_an_interrupted_run_leaves_the_earlier_output(name, request):
    # A background job ignores SIGINT and nohup ignores SIGHUP, and the command would inherit that.
    for number in (signal.SIGINT, signal.SIGHUP):
        inherited = signal.signal(number, signal.default_int_handler)
        request.addfinalizer(partial(signal.signal, number, inherited))
    write("out.txt", "earlier")
    with start("cut", "-o", "out.txt") as process:
        print("我的", file=process.stdin, flush=True)
        while len(os.listdir()) < 2:
            time.sleep(0.01)
        time.sleep(0.1)
        process.send_signal(getattr(signal, name))
        assert process.wait(60) != 0 and "Traceback" not in process.stderr.read()
    assert read("out.txt") == "earlier"
    assert name == "SIGKILL" or os.listdir() == ["out.txt"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk():
    assert "No space" in seg("cut", "我的", "-o", "/dev/full", status=1).stderr


def test_json_lines_equal_the_library_s_tokens():
    lines = ['说"好"\\\x00\x1b\u2028吧', "", "𠮷 a\tb " * 300 + "科学院"]
    cutter = Segmenter(user_words=[("a\tb", '"')])
    render = Renderer(Selection(cutter, tags=True, search=True), "jsonl")
    output = render(reading.Block("\n".join(lines) + "\n", "text", 1)).decode()
    tokens = [[token._asdict() for token in cutter.tokenize(line, True, True)] for line in lines]
    records = list(map(json.loads, output.splitlines()))
    assert records == [{"text": a, "tokens": b} for a, b in zip(lines, tokens, strict=True)]


@posix_only
def test_standard_output_by_name_is_appended_to():
    with write("log", "kept\n").open("a") as log:
        subprocess.run([*SEG, "cut", "我的", "-o", "/dev/stdout"], stdout=log, check=True)
    assert read("log") == "kept\n我 的\n"


@posix_only
def test_a_run_under_nohup_outlives_its_terminal():
    command = ["nohup", *SEG, "cut"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for _ in range(2):
            os.write(process.stdin.fileno(), b"a\n")
            assert process.stdout.readline() == b"a\n"
            process.send_signal(signal.SIGHUP)
    assert process.returncode == 0


@posix_only
def test_looping_links_stop_nothing():
    write("beside.txt", "b")
    write("in/z.txt", "z")
    for name, target in {"self": "self", "here": ".", "up": "..", "gone": "nothing"}.items():
        os.symlink(target, f"in/{name}")
    errors = seg("cut", "-i", "in", "-o", "out", status=1).stderr
    assert len(errors.splitlines()) == 2 and "in/self" in errors and "in/gone" in errors
    assert os.listdir("out") == ["z.txt"]


@posix_only
def test_an_unreadable_subfolder_stops_nothing():
    write("in/closed/a.txt", "a")
    write("in/z.txt", "z")
    command = [*SEG, "cut", "-i", "in", "-o", "out"]
    if os.getuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root reads every folder")
        command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *command]
    os.chmod("in/closed", 0)
    done = subprocess.run(command, capture_output=True, text=True)
    os.chmod("in/closed", 0o700)
    assert (done.returncode, done.stderr) == (1, "Error: in/closed: Permission denied\n")
    assert os.listdir("out") == ["z.txt"]


@posix_only
def test_a_gzipped_pipe():
    packed = gzip.compress(b"a b\n" * 100_000)
    assert subprocess.check_output([*SEG, "cut"], input=packed) == b"a b\n" * 100_000
    os.mkfifo("pipe.gz")
    with start("cut", "-i", "pipe.gz") as process:
        write("pipe.gz", packed)
        assert process.communicate() == ("a b\n" * 100_000, "")
