"""No slip on the command line destroys a file."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SAMPLE, read, seg, write

from segmenter import InputError


def refused(*arguments, status=1):
    def files():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    before = files()
    message = seg(*arguments, status=status).stderr
    assert files() == before
    return message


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
    refused(*arguments)


@pytest.mark.parametrize(("text", "output"), [("d/a", "d/a"), ("d/a", "b"), ("d", "b")])
def test_a_text_that_names_a_file(text, output):
    write("d/a", "我的")
    assert f"-i {text}" in refused("tag", "我", text, "-o", output, status=2)


@pytest.mark.parametrize("text", ["typo.txt", "texts/*.txt"])
def test_a_text_that_is_a_mistyped_file(text):
    write("out", "earlier")
    assert "there is none" in refused("cut", text, "-o", "out", status=2)


def test_a_table_replaces_the_last_run_s():
    pytest.importorskip("openpyxl")
    for arguments in (["-i", write("a.txt", "我的博客")], ["-i", "a.txt"], ["我的博客"]):
        seg("count", *arguments, "-o", "counts.xlsx")
    assert os.path.isfile("counts.xlsx")


def test_text_is_not_given_a_document_s_name():
    assert "plain text" in refused("cut", "我的", "-o", "out.docx", status=2)


def test_files_above_the_input_are_replaced_only_on_request():
    write("d/a.txt", "a")
    write("a.txt", "original")
    assert "--overwrite" in refused("cut", "-i", "d", "-o", ".")
    assert "--overwrite" in refused("cut", "-i", "d/a.txt", "-o", ".")
    seg("cut", "-i", "d", "-o", ".", "--overwrite")
    assert read("a.txt") == "a\n"


def test_files_inside_the_input_are_replaced_only_on_request():
    write("d/a.txt", "a")
    write("d/0.txt", "0")
    write("d/sub/a.txt", "original")
    assert "--overwrite" in refused("cut", "-i", "d", "-o", "d/sub")
    seg("cut", "-i", "d", "-o", "d/new")
    assert read("d/new/sub/a.txt") == "original\n"
    assert "also an input" in refused("cut", "-i", "d", "-o", "d", "--overwrite")
    seg("cut", "-i", "d", "-o", "d/sub", "--overwrite")
    assert read("d/sub/a.txt") == "a\n"


@pytest.mark.skipif(os.name != "posix", reason="makes links")
@pytest.mark.parametrize(("link", "target"), [("d/link", "../out"), ("alias", "d/.hidden")])
def test_a_link_does_not_hide_that_the_output_is_inside(link, target):
    for name in ("d/a.txt", "out/a.txt", "d/.hidden/a.txt"):
        write(name, name)
    os.symlink(target, link)
    assert "--overwrite" in refused("cut", "-i", "d", "-o", target.removeprefix("../"))
    assert "--overwrite" in refused("cut", "-i", "d", "-o", link)


@pytest.mark.parametrize("command", [("cut", "-i", "d"), ("cut", "我"), ("train", SAMPLE)])
def test_an_empty_path(command):
    write("d/a.txt", "我的")
    write("a.txt", "original")
    assert "empty" in refused(*command, "-o", "", status=2)


def test_text_replaces_no_model_or_picture(counted):
    write("d/a.txt", "我的")
    write("d/m", "我的")
    counted.save("out/m")
    assert "is a model" in refused("cut", "我的", "-o", "out/m")
    assert "is a model" in refused("cut", "-i", "d/a.txt", "-o", "out/m")
    assert "is a model" in refused("cut", "-i", "d", "-o", "out")
    assert "is a picture" in refused("cut", "我的", "-o", write("a.png", b"\x89PNG\r\n\x1a\n"))


def test_a_read_only_file_is_kept(counted):
    write("d/a.txt", "我的")
    write("d/b.txt", "我的")
    write("out/b.txt", "kept").chmod(0o444)
    counted.save("m.seg")
    os.chmod("m.seg", 0o444)
    assert "read-only" in refused("cut", "我的", "-o", "out/b.txt")
    assert "read-only" in refused("cut", "-i", "d", "-o", "out")
    assert "read-only" in refused("train", SAMPLE, "-o", "m.seg")
    with pytest.raises(InputError, match="read-only"):
        counted.save("m.seg")


def test_on_windows_only_paths_expand():
    def on_windows(*arguments):
        code = """import os, sys, types, click.core
from segmenter.cli import main, windows
click.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
windows.IS_WINDOWS = True
main.main(prog_name="seg")"""
        env = os.environ | dict.fromkeys(["HOME", "USERPROFILE", "HERE"], os.getcwd())
        return subprocess.check_output([sys.executable, "-c", code, *arguments], env=env, text=True)

    write("a1.txt", "a b")
    write("b.txt", "c")
    assert on_windows("cut", "$HERE", "~", "*", "-d", "") == "$HERE\n~\n*\n"
    assert on_windows("cut", "-i", "~/*.txt", "-i", "$HERE/b.txt", "-d", "*") == "a*b\nc\nc\n"
    on_windows("cut", "d", "-o", "~/a[1].txt")
    assert (read("a1.txt"), read("a[1].txt")) == ("a b", "d\n")
