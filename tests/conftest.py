import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import segmenter

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "corpora" / "sample.txt"
SEG = [sys.executable, "-m", "segmenter"]

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SEG_MODEL", raising=False)


@pytest.fixture(scope="session")
def sample():
    return list(segmenter.read_corpus(SAMPLE))


@pytest.fixture(scope="session")
def texts(sample):
    return ["".join(sentence.words) for sentence in sample]


@pytest.fixture(scope="session")
def counted():
    return segmenter.train(SAMPLE)


@pytest.fixture(scope="session")
def perceptron():
    return segmenter.train(SAMPLE, "perceptron")


@pytest.fixture(scope="session", params=["default", "counted", "textbook", "perceptron"])
def any_model(request):
    if request.param == "default":
        return segmenter.Model.load("default")
    if request.param == "textbook":
        return segmenter.train(SAMPLE, labels="be", context=0)
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("SEG_CORPORA"):
        pytest.skip("SEG_CORPORA does not name the folder of real corpora")
    return Path(os.environ["SEG_CORPORA"])


def seg(*arguments, stdin="", status=0, **options):
    """Run the command, and check its status."""
    command = [*SEG, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def read(name):
    return Path(name).read_text(encoding="utf-8")
