import itertools
from collections import Counter

import numpy as np
import pytest
from conftest import SAMPLE

import segmenter
from segmenter import InputError, ModelError, Segmenter
from segmenter.analysis.evaluation import tag_accuracy, word_f1
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import CODE_POINTS


@pytest.mark.parametrize("labels", ["bmes", "be"])
def test_rows_are_distributions_over_every_code_point(labels):
    hmm = segmenter.train([["𠮷野", "家"], ["图书馆"]], labels=labels, context=0).hmm
    assert hmm.emission.shape == (len(labels), CODE_POINTS)
    for table in (hmm.start, hmm.transition, hmm.emission):
        np.testing.assert_allclose(table.sum(axis=-1), 1, atol=1e-9)
    assert hmm.emission.min() > 0
    assert hmm.emission[0, ord("𠮷")] > 1000 * hmm.emission[0, 0x10FFFF]


def test_estimates_are_the_counts(sample):
    hmm = segmenter.train(sample * 30, context=0).hmm
    moves = Counter(pair for s in sample for pair in itertools.pairwise(s.labels()))
    counts = np.array([[moves[a, b] for b in "BMES"] for a in "BMES"])
    np.testing.assert_allclose(hmm.transition, counts / counts.sum(axis=1)[:, None], atol=1e-3)
    assert (hmm.transition[counts == 0] == 0).all()
    first = Counter(s.labels()[0] for s in sample)
    np.testing.assert_allclose(
        hmm.start, [first[label] / len(sample) for label in "BMES"], atol=1e-3
    )


@pytest.mark.parametrize("labels", ["bmes", "be"])
def test_the_textbook_model_scores_as_its_hmm(labels):
    model = segmenter.train(SAMPLE, labels=labels, context=0)
    for text in ("欢迎来到我的博客", "龘", "他买了３本書。"):
        expected = model.hmm.log_likelihood(
            [ord(c) for c in alphabet_of(model.about.folding).fold(text)]
        )
        assert Segmenter(model).score(text)[0] == pytest.approx(expected, abs=0.004 * len(text))


@pytest.mark.parametrize("labels", ["bmes", "be"])
@pytest.mark.parametrize("prefix", ["", "甲", "甲乙", "丁"])
def test_with_context_the_next_character_s_probabilities_sum_to_one(labels, prefix):
    corpus = [["甲乙", "丙"], ["甲", "乙丙甲"], ["丙", "丙", "甲乙"]] * 2 + [["乙"]]
    scorer = Segmenter(segmenter.train(corpus, labels=labels))
    chances = [np.exp(scorer.score(prefix + c)[0] - scorer.score(prefix)[0]) for c in "甲乙丙戊"]
    assert sum(chances[:3]) + chances[3] * (CODE_POINTS - 3) == pytest.approx(1, abs=0.01)


def test_context_helps_on_unseen_sentences(sample):
    training, held_out = [s for n, s in enumerate(sample) if n % 5], sample[::5]
    scores = [word_f1(segmenter.train(training, context=c), held_out) for c in (0, 1)]
    assert 60 < scores[0] < scores[1]


def test_merged_shards_equal_one_corpus(sample, counted):
    shards = [segmenter.train(sample[:100]), segmenter.train(sample[100:])]
    assert segmenter.merge(shards).to_bytes() == counted.to_bytes()
    with pytest.raises(ModelError, match="same labels"):
        segmenter.merge([counted, segmenter.train(sample, labels="be")])


def test_tagger_with_any_tag_set_and_unseen_words():
    corpus = [[(f"{c}们", "人"), (f"{c}化", "动")] for c in "甲乙丙丁戊"]
    corpus += [sentence[::-1] for sentence in corpus]
    tagger = Segmenter(segmenter.train(corpus))
    assert [tagger.tag_words([word]) for word in ("己化", "庚们")] == [["动"], ["人"]]


def test_tagger_learns_the_sample(counted, sample):
    assert tag_accuracy(counted, sample) > 96


def test_width_digits_and_letters_are_folded():
    model = segmenter.train([["１９９８年", "的", "Ｔ恤"]] * 5)
    assert Segmenter(model).cut("2031年的X恤") == ["2031年", "的", "X恤"]


def test_refusals():
    with pytest.raises(InputError, match="empty"):
        segmenter.train([])
    with pytest.raises(InputError, match="1,000 different tags"):
        segmenter.train([[("字", f"t{n}")] for n in range(1001)])
    with pytest.raises(ModelError, match="no tags"):
        Segmenter(segmenter.train(SAMPLE, tags=False)).tag("我")
