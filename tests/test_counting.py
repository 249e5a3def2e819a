import itertools
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from conftest import SAMPLE

import segmenter
from segmenter import HMM, InputError, Model, ModelError, Segmenter
from segmenter.analysis.evaluation import tag_accuracy, word_f1
from segmenter.estimation.counts import START_TAG, count_sentences
from segmenter.files.corpus_formats import Sentence
from segmenter.model.model import counts_of
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import CODE_POINTS, Folding
from segmenter.text.labels import LABEL_NAMES
from segmenter.training.counted import raw_text
from segmenter.training.counted.expected_counts import TagExpectation, WordExpectation
from segmenter.training.counted.trainer import model_from_counts

FORMAT_1 = Path(__file__).parent / "data" / "format-1"


def named_steps(counts):
    return {
        (chr(before) + chr(character), LABEL_NAMES[i] + LABEL_NAMES[j]): times
        for before, character, i, j, times in zip(*counts.steps.table(), strict=True)
    }


def test_the_tables_of_a_small_corpus_come_back_from_its_file():
    model = segmenter.train([[("歡迎", "v"), ("我", "r")], [("欢迎", "v")]])
    counts = counts_of(Model.from_bytes(model.to_bytes()), "a test")
    assert named_steps(counts) == {(" 欢", "SB"): 2, ("欢迎", "BE"): 2, ("迎我", "ES"): 1}
    assert counts.words == {"欢迎": 2, "我": 1}
    assert counts.tagged_words == {("欢迎", "v"): 2, ("我", "r"): 1}
    assert counts.tag_pairs == {(START_TAG, "v"): 2, ("v", "r"): 1}
    assert counts.size == {"sentences": 2, "words": 3, "characters": 5}


@pytest.mark.parametrize("labels", ["bmes", "be"])
def test_the_word_hmm_is_hmm_count_with_a_little_smoothing(sample, labels):
    model = segmenter.train(sample * 30, labels=labels, tags=False)
    x = alphabet_of(model.about.folding).fold("".join(w for s in sample for w in s.words))
    path = [labels.upper().index(label) for s in sample for label in s.labels(labels)]
    plain = HMM.count(list(map(ord, x)), path, [len(s.labels()) for s in sample])
    np.testing.assert_allclose(model.hmm.start, plain.start, atol=1e-3)
    np.testing.assert_allclose(model.hmm.transition, plain.transition, atol=1e-3)
    emission = model.hmm.emission[:, : plain.symbols]
    np.testing.assert_allclose(emission, plain.emission, rtol=0.03, atol=3e-3)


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


def test_counts_keep_their_folding():
    folding = Folding("龘", "博")
    counts = count_sentences([Sentence(["博客", "好"], ["n", "a"])], folding, tags=True)
    model = model_from_counts(counts, "bmes", 1)
    Path("raw.txt").write_text("龘客好\n", encoding="utf-8")
    for each in (segmenter.merge([model, model]), segmenter.adapt("raw.txt", model, iterations=1)):
        assert each.about.folding == folding
        assert named_steps(counts_of(each, "a test"))["博客", "BE"] > 1.5
    with pytest.raises(ModelError, match="fold characters differently"):
        segmenter.merge([model, segmenter.train([["好"]])])


def test_counts_of_format_1_are_saved_as_named_blocks():
    old = Model.load(FORMAT_1 / "tiny-counted.seg")
    saved = Model.from_bytes(old.to_bytes())
    assert segmenter.merge([old]).to_bytes() == segmenter.merge([saved]).to_bytes()
    assert sum(saved.parts["counts"]["times"]) == old.about.corpus.characters
    assert sum(saved.parts["counts"]["words_times"]) == old.about.corpus.words


def test_expected_counts_add_up_to_the_text(counted, texts):
    text = "\n".join([*texts[:30], "", "龘学 鱻鱻"])
    words = Segmenter(counted).cut(text)
    steps = WordExpectation(counted).counts(text)[0].steps.table()
    assert steps.times.sum() == pytest.approx(len("".join(words)), rel=0.01)
    tags = TagExpectation(counted, counts_of(counted, "a test")).counts(text)[0]
    assert tags.tagged_words.total() == pytest.approx(len(words), rel=0.01)
    assert tags.tag_pairs.total() == pytest.approx(len(words), rel=0.01)


def test_a_long_line_is_adapted_to_in_pieces(counted, texts, monkeypatch):
    monkeypatch.setattr(raw_text, "LONGEST_PIECE", 500)
    line = "".join(texts)[:2000] + "好" * 1200
    Path("raw.txt").write_text(line, encoding="utf-8")
    pieces = list(raw_text.RawText("raw.txt", "utf-8"))
    assert "".join(pieces) == line + "\n" and max(map(len, pieces)) == 500
    assert all(piece.endswith("。") for piece in pieces[:4])
    adapted = segmenter.adapt("raw.txt", counted, iterations=1)
    before, after = (sum(model.parts["counts"]["times"]) for model in (counted, adapted))
    assert after - before == pytest.approx(len(line), rel=0.01)


def test_adapting_drops_the_scores_of_the_model_it_started_from(sample, texts):
    Path("raw.txt").write_text(texts[0], encoding="utf-8")
    scored = segmenter.train(sample[:20], dev=sample[20:30])
    assert scored.about.scores and not segmenter.adapt("raw.txt", scored, iterations=1).about.scores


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
