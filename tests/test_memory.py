"""Memory, as the kernel counts it for a process of its own."""

import subprocess
import sys

import pytest
from conftest import SAMPLE, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

PRELUDE = f"""import random, re, segmenter
def megabytes(name):
    return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
sample = [sentence.words for sentence in segmenter.read_corpus({str(SAMPLE)!r})]
characters, generator = "".join(map("".join, sample)), random.Random(0)
"""


def measured(code):
    return float(subprocess.check_output([sys.executable, write("run.py", PRELUDE + code)]))


def test_a_huge_call_leaves_little_behind():
    code = """text = "".join(generator.choices(characters, k=3_000_000))
segmenter.cut("我")
before = megabytes("VmRSS")
segmenter.cut(text)
print(megabytes("VmRSS") - before)"""
    assert measured(code) < 50


def test_scoring_a_long_line_takes_under_60_bytes_a_character():
    code = """scorer = segmenter.Segmenter(segmenter.train(sample))
text = characters * (3_000_000 // len(characters))
before = megabytes("VmRSS")
scorer.score(text)
print((megabytes("VmHWM") - before) * 2**20 / len(text))"""
    assert measured(code) < 60


def test_a_thousand_tags_train_in_bounded_memory():
    code = """def word():
    return "".join(generator.choices(characters, k=3)), f"t{generator.randrange(1000)}"
segmenter.train([[word()] for _ in range(30_000)], "perceptron", epochs=1)
print(megabytes("VmHWM"))"""
    assert measured(code) < 1500
