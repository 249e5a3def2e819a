"""The specialised kernels against enumeration and against the general lattice."""

import itertools
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from brute_force import every_path, posteriors_of, scores_of
from conftest import SAMPLE

import segmenter
from segmenter import Segmenter
from segmenter.estimation.tag_hmm import estimate_tag_hmm
from segmenter.hmm.lattice import Lattice
from segmenter.model.model import counts_of
from segmenter.model.predictors import build_features
from segmenter.native.table import COMPILED
from segmenter.training.counted.unseen_words import UnseenWords
from segmenter.training.word_weights import WordWeights


def test_viterbi_and_posteriors_equal_enumeration(any_model, texts):
    cutter, generator = Segmenter(any_model, ["我们"], force_words=True), random.Random(0)
    for _ in range(40):
        text = generator.choice(texts)[-5:] + generator.choice("·-的") + generator.choice(texts)
        text = text[: generator.randint(1, 9)]
        posteriors, tokens = posteriors_of(cutter, text), cutter.tokenize(text)
        paths = every_path(posteriors)
        assert paths[tuple(t.end for t in tokens)] == pytest.approx(max(paths.values()))

        total = np.logaddexp.reduce(list(paths.values()))
        assert posteriors.log_likelihood == pytest.approx(total)
        chances = {(0, *ends): np.exp(score - total) for ends, score in paths.items()}
        cuts = [sum(p for ends, p in chances.items() if i + 1 in ends) for i in range(len(text))]
        found = [posteriors.cut_probability(i) for i in range(len(text))]
        np.testing.assert_allclose(found, cuts, atol=1e-9)
        words = [
            sum(p for ends, p in chances.items() if t[1:3] in itertools.pairwise(ends))
            for t in tokens
        ]
        np.testing.assert_allclose([p for _, p in cutter.confidence(text)], words, atol=1e-9)


def test_a_long_text_gets_the_general_lattice_s_answers(any_model, texts):
    posteriors = posteriors_of(Segmenter(any_model), "".join(texts) + " 然后 " + texts[0])
    scores, moves = scores_of(posteriors), np.arange(8)
    steps = np.arange(len(scores))
    allowed = [[posteriors.allows_move(i, move) for move in range(8)] for i in steps]
    table = np.exp(scores - scores.max(axis=1)[:, None]) * allowed
    follows = (moves[:, None] & 3 == moves >> 1).astype(float)
    general = Lattice(
        (moves >> 1 == 3).astype(float), follows, table, steps, np.array([len(steps)])
    )
    assert scores[steps, [posteriors.best_move(i) for i in steps]].sum() == pytest.approx(
        scores[steps, general.viterbi()[0]].sum()
    )
    found = np.asarray(posteriors.moves).reshape(-1, 8)
    np.testing.assert_allclose(found, general.posteriors(), atol=1e-9)


def test_scores_do_not_depend_on_where_a_window_ends(any_model, texts):
    cutter, text = Segmenter(any_model), "".join(texts)[:900] + "中华人民共和国"
    whole = scores_of(posteriors_of(cutter, text))
    for start in range(1, 40):
        assert (scores_of(posteriors_of(cutter, text[start:]))[20:] == whole[start + 20 :]).all()


def test_the_tagger_equals_enumeration(counted, sample):
    hmm = estimate_tag_hmm(counts_of(counted, "a test"))
    emission_of = dict(zip(hmm.symbol_of, hmm.emission.T, strict=True))
    emission_of["龘学"] = UnseenWords(hmm).emission(["龘学"])[0]
    vocabulary = [
        word
        for sentence in sample
        for word in sentence.words
        if word.isalpha() and not word.isascii()
    ]
    generator = random.Random(0)
    for _ in range(50):
        words = generator.sample([*generator.sample(vocabulary, 3), "龘学"], 3)
        emission = np.array([emission_of[word] for word in words])

        def chance(path, emission=emission):
            moves = hmm.start[path[0]] * hmm.transition[path[:-1], path[1:]].prod()
            return moves * emission[range(3), path].prod()

        best = max(map(chance, itertools.product(*map(np.flatnonzero, emission))))
        found = [hmm.tags.index(tag) for tag in Segmenter(counted).tag_words(words)]
        assert np.log(chance(found)) == pytest.approx(np.log(best), abs=0.05)


def test_the_packed_dictionary_equals_a_dict():
    generator, alphabet = random.Random(0), [chr(0xF0000 + n) for n in range(300)]

    def word():
        return "".join(
            generator.choices(alphabet, [1 / n for n in range(1, 301)], k=generator.randint(1, 6))
        )

    weights = WordWeights.zeros()
    weights.grades = {word(): generator.randint(1, 255) for _ in range(20_000)}
    parts = weights.pack()
    dictionary = build_features(parts["dictionary"], parts["weights"]).dictionary
    for probe in [*weights.grades, *(word() for _ in range(20_000))]:
        assert dictionary.grade(probe) == weights.grades.get(probe, 0)
    assert WordWeights.unpack(parts).grades == weights.grades


ANSWERS = """
import hashlib, sys, segmenter
corpus = list(segmenter.read_corpus(sys.argv[1]))[:40]
text = "欢迎来到中国科学院，请看https://a.cn/b👍🏾涨了3.5% 云杉木。"
models = [segmenter.train(corpus), segmenter.train(corpus, "perceptron", epochs=2)]
print([hashlib.sha256(model.to_bytes()).hexdigest() for model in models])
for model in [*models, None]:
    print(ascii(segmenter.Segmenter(model, ["云杉木"]).tokenize(text, tags=True, search=True)))
print(segmenter.HMM.random(5, 3).fit([0, 2, 1, 1, 0]).viterbi([0, 1, 2])[0])
"""


@pytest.mark.skipif(not COMPILED, reason="there is nothing compiled to compare with")
def test_uncompiled_kernels_give_the_same_answers_and_say_that_they_are_slow():
    package = Path(segmenter.__file__).parent
    shutil.copytree(package, "plain/segmenter", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    shutil.copytree(
        SAMPLE.parent.parent / "models", "plain/models", ignore=shutil.ignore_patterns("labels")
    )
    compiled, plain = (
        subprocess.run(
            [sys.executable, "-c", ANSWERS, SAMPLE],
            cwd=folder,
            capture_output=True,
            text=True,
            check=True,
        )
        for folder in (".", "plain")
    )
    assert plain.stdout == compiled.stdout
    assert "not compiled" in plain.stderr and not compiled.stderr
