"""Real schedulers and worker processes, on loopback."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from conftest import SAMPLE, SEG, read, seg, write

from segmenter import SegmenterError
from segmenter.pipeline.workers import ordered_map

distributed = pytest.importorskip("distributed")
batch_cluster = pytest.importorskip("segmenter.batch.cluster")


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


@pytest.fixture
def launch(tmp_path):
    """Starts a scheduler or a worker. `package` is the source of what it finds as `segmenter`."""

    def launch(kind, *arguments, package=None):
        env = dict(os.environ)
        if package is not None:
            env["PYTHONPATH"] = str(write(f"{kind}/segmenter.py", package).parent.absolute())
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *arguments]
        command += ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]
        command += ["--no-nanny", "--nthreads=1"] * (kind == "worker")
        process = stack.enter_context(subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield launch


@pytest.fixture
def scheduler(launch):
    """One that lacks the package."""
    process = launch("scheduler", "--port=0", "--scheduler-file=at", package="raise ImportError")
    while not (os.path.exists("at") and read("at").endswith("}")):
        assert process.poll() is None
        time.sleep(0.05)
    return process, json.loads(read("at"))["address"]


def start(address):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*SEG, "cut", "--cluster", address], encoding="utf-8", **pipes)


def errors(output):
    return [line for line in output.splitlines() if not line.startswith("Waiting")]


@pytest.mark.parametrize(
    ("package", "message"), [("raise ImportError", "lacks"), ("__version__ = '0'", "segmenter 0;")]
)
def test_a_worker_without_this_release(scheduler, launch, package, message):
    launch("worker", scheduler[1], package=package)
    write("in/a.txt", "a")
    write("in/b.txt", "b")
    done = seg("cut", "-i", "in", "-o", "out", "--cluster", scheduler[1], status=1)
    [error] = errors(done.stderr)
    assert message in error and "tcp://127.0.0.1" in error and not os.path.exists("out")


def test_losing_every_worker_and_then_the_scheduler(scheduler, launch):
    with start(scheduler[1]) as process:
        print("a b", file=process.stdin, flush=True)
        for _ in range(2):
            assert "has no workers" in process.stderr.readline()
            worker = launch("worker", scheduler[1])
            assert process.stdout.readline() == "a b\n"
            worker.kill()
            print("a b", file=process.stdin, flush=True)
        assert "has no workers" in process.stderr.readline()
        scheduler[0].kill()
        assert process.stderr.read().endswith(f"{scheduler[1]} stopped answering\n")
        assert process.wait() == 1


def test_waiting_for_workers_ends(scheduler, monkeypatch):
    monkeypatch.setattr(batch_cluster, "NO_WORKER_SECONDS", 0.5)
    with pytest.raises(SegmenterError, match="dask worker tcp"):
        list(ordered_map(abs, [1], batch_cluster.Cluster(scheduler[1])))


@pytest.mark.parametrize("step", ["_gather_remote", "_register_worker_plugin"])
def test_a_step_that_hangs_is_taken_again(cluster, monkeypatch, step):
    """As when a worker dies in the middle of it: Dask alone would wait for half a minute."""
    real, calls = getattr(distributed.Client, step), []

    async def hanging_once(*arguments, **options):
        calls.append(await real(*arguments, **options))
        if len(calls) == 1:
            await asyncio.Event().wait()
        return calls[-1]

    monkeypatch.setattr(distributed.Client, step, hanging_once)
    workers = batch_cluster.Cluster(cluster.scheduler.address)
    assert list(ordered_map(abs, [-1], workers)) == [1] and len(calls) > 1
    plugins = cluster.run(lambda dask_worker: list(dask_worker.plugins))
    assert "segmenter" not in str(plugins)
