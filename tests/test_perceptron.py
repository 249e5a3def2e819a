import pytest
from conftest import SAMPLE, write

import segmenter
from segmenter import InputError, ModelError, Segmenter
from segmenter.analysis.evaluation import tag_accuracy, word_f1
from segmenter.files.corpus_formats import Sentence
from segmenter.training.progress import Progress


@pytest.fixture(scope="module")
def split(sample):
    return [s for n, s in enumerate(sample) if n % 5], sample[::5]


def test_it_learns_and_generalises(perceptron, sample, split):
    assert word_f1(perceptron, sample) > 97 and tag_accuracy(perceptron, sample) > 98
    model = segmenter.train(split[0], "perceptron")
    assert word_f1(model, split[1]) > 75 and tag_accuracy(model, split[1]) > 70


def test_the_seed_matters(perceptron):
    assert segmenter.train(SAMPLE, "perceptron", seed=1).to_bytes() != perceptron.to_bytes()


def test_a_lexicon_helps_with_words_that_the_corpus_lacks(sample, split):
    entries = {word: tag for s in sample for word, tag in zip(s.words, s.tags, strict=True)}
    write("lexicon.txt", "".join(f"{word}\t9\t{tag}\n" for word, tag in entries.items()))
    without = segmenter.train(split[0], "perceptron")
    model = segmenter.train(split[0], "perceptron", lexicon="lexicon.txt")
    assert word_f1(model, split[1]) > word_f1(without, split[1]) + 5
    assert tag_accuracy(model, split[1]) > tag_accuracy(without, split[1]) + 5


def test_a_lexicon_is_evidence_and_no_constraint():
    model = segmenter.train(SAMPLE, "perceptron", lexicon=write("lexicon.txt", "我的\n"))
    assert Segmenter(model).cut("我的博客") == ["我", "的", "博客"]


def test_the_best_epoch_is_kept(split):
    scores = {"words": [], "tags": []}

    class Record(Progress):
        def epoch(self, what, number, total, score):
            scores[what].append(score)

    model = segmenter.train(split[0], "perceptron", dev=split[1], epochs=6, progress=Record())
    assert len(scores["words"]) == len(scores["tags"]) == 6
    assert word_f1(model, split[1]) == max(scores["words"]) == dict(model.about.scores)["dev F1"]
    assert tag_accuracy(model, split[1]) == max(scores["tags"])


def test_going_on_learns_the_new_and_keeps_the_old(sample):
    mine = [
        Sentence([subject, "去", "图书", "馆"])
        for subject in ["我", "他们", "老师", "学生", "大家"]
    ]
    model = segmenter.train(mine, "perceptron", base="default")
    assert Segmenter(model).cut("她去图书馆") == ["她", "去", "图书", "馆"]
    assert word_f1(model, sample) > 96
    assert model.tags == segmenter.Model.load("default").tags


def test_going_on_with_tags(perceptron, sample):
    model = segmenter.train(
        [[("我", "PRON"), ("博客", "VERB"), ("你", "PRON")]] * 20, "perceptron", base=perceptron
    )
    assert Segmenter(model).tag_words(["我", "博客", "你"])[1] == "VERB"
    assert tag_accuracy(model, sample) > 97


def test_bases_that_do_not_fit(counted, perceptron):
    with pytest.raises(ModelError, match="seg merge"):
        segmenter.train(SAMPLE, "perceptron", base=counted)
    with pytest.raises(InputError, match="--no-tags"):
        segmenter.train([[("我", "r")]], "perceptron", base=perceptron)


@pytest.mark.parametrize("method", ["hmm", "perceptron"])
def test_the_smallest_corpus_and_a_very_long_sentence(method, sample):
    assert Segmenter(segmenter.train([[("我", "r")]], method)).tag("我") == [("我", "r")]
    long = [[pair for s in sample for pair in zip(s.words, s.tags, strict=True)]]
    model = segmenter.train(long, method)
    assert word_f1(model, sample) > 80 and tag_accuracy(model, sample) > 90
