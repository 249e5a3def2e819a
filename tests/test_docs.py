"""The manual's examples: `pycon` blocks as doctests, and `console` blocks in a shell."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, read

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("*/README.md"), *ROOT.glob("docs/*.md")]
PAGES = [page for page in PAGES if not page.parent.name.startswith(".")]


def pages_with(marker):
    found = [page for page in PAGES if marker in read(page)]
    return pytest.mark.parametrize("page", found, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture(autouse=True)
def _with_the_sample(_in_an_empty_folder):
    shutil.copytree(ROOT / "corpora", "corpora")


@pages_with("```pycon")
def test_python_examples(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pages_with("```console")
def test_shell_examples(page):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for block in re.findall(r"```console\n(.*?)```", read(page), re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, expected = example.partition("\n")
            output = subprocess.check_output(command, shell=True, env=env, encoding="utf-8")
            assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


@pages_with("](")
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", read(page)):
        assert (page.parent / target).exists(), target
