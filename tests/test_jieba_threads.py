"""One Tokenizer among threads and forks."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import segmenter.jieba as jieba

FORKING = """
import itertools, os, signal, sys, threading, time
import segmenter.jieba as jieba

def work():
    for n in itertools.count():
        {work}

{before}
threading.Thread(target=work, daemon=True).start()
for _ in range(8):
    time.sleep(0.01)
    if not (child := os.fork()):
        signal.alarm(60)
        jieba.suggest_freq("到我", True)
        os._exit("到我" not in [word for word, _ in jieba.posseg.cut("来到我的博客")])
    if os.waitpid(child, 0)[1]:
        os._exit(1)
os._exit(0)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.parametrize(
    ("before", "work"),
    [
        ("", "jieba.posseg.lcut('欢迎来到我的博客' * 500)"),  # the model is still loading
        ("jieba.add_word('云杉木')", "jieba.lcut('欢迎来到我的博客' * 5000)"),
        ("jieba.posseg.lcut('')", "jieba.load_userdict([f'云{chr(0x4E00 + n % 9999)} nz'])"),
    ],
    ids=["loading", "cutting", "editing"],
)
def test_a_child_forked_while_another_thread_works(before, work):
    program = FORKING.replace("{before}", before).replace("{work}", work)
    subprocess.run([sys.executable, "-W", "ignore", "-c", program], check=True, timeout=300)


def test_words_are_added_while_other_threads_cut():
    tokenizer, text = jieba.Tokenizer(), "欢迎来到我的博客。" * 200
    expected = tokenizer.lcut(text)
    with ThreadPoolExecutor(3) as pool:
        cuts = [pool.submit(tokenizer.lcut, text) for _ in range(200)]
        for n in range(3000):
            tokenizer.add_word(f"我{chr(0x3400 + n)}")
    assert all(cut.result() == expected for cut in cuts)
