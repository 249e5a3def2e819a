"""A real scheduler, with worker processes on loopback."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import SAMPLE, SEG, read, seg, write

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster():
    settings = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**settings) as local, distributed.Client(local) as client:
        yield client


def test_a_folder_with_a_large_file_equals_one_machine(cluster, texts, counted):
    counted.save("model.seg")
    write("in/large.txt", "\n".join(texts * 700))
    write("in/inner/small.txt", "三箱云杉木")
    common = ["tag", "-i", "in", "-u", write("words.txt", "箱云 wood"), "-o"]
    seg(*common, "here")
    seg(*common, "there", "--cluster", cluster.scheduler.address)
    for name in ("large.txt", "inner/small.txt"):
        assert read(f"there/{name}") == read(f"here/{name}")


def test_training_equals_one_machine(cluster):
    write("corpus.txt", read(SAMPLE) * 150)
    seg("train", "corpus.txt", "-o", "here.seg")
    seg("train", "corpus.txt", "-o", "there.seg", "--cluster", cluster.scheduler.address)
    assert Path("there.seg").read_bytes() == Path("here.seg").read_bytes()
    write("bad.txt", "我/r 看/v\n我/r 看 书/n")
    assert (
        "bad.txt, line 2"
        in seg("train", "bad.txt", "--cluster", cluster.scheduler.address, status=1).stderr
    )


@pytest.mark.skipif(os.name != "posix", reason="kills a process")
def test_a_killed_worker_changes_nothing(cluster, texts):
    write("large.txt", "\n".join(texts * 4000))
    victim = min(cluster.run(os.getpid).values())
    command = [
        *SEG,
        "tag",
        "-i",
        "large.txt",
        "-o",
        "out/there.txt",
        "--cluster",
        cluster.scheduler.address,
    ]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not list(Path("out").glob(".*")):
            time.sleep(0.005)
        assert process.poll() is None
        os.kill(victim, signal.SIGKILL)
    assert process.returncode == 0
    seg("tag", "-i", "large.txt", "-o", "here.txt")
    assert read("out/there.txt") == read("here.txt")
