import pytest
from conftest import write

import segmenter
from segmenter import InputError, ModelError, Segmenter
from segmenter.tags.meanings import PEKING, UNIVERSAL
from segmenter.tags.sets import OWN_TAGS, corresponding, sets_for

TEXT = "哎呀，我在北京买了三本书。"


def test_one_tagger_gives_both_sets():
    tags = [" ".join(tag for _, tag in segmenter.tag(TEXT, tag_set=s)) for s in (None, "pku")]
    assert tags == [
        "INTJ PUNCT PRON ADP PROPN VERB AUX NUM NOUN NOUN PUNCT",
        "e w r p ns v u m q n w",
    ]


@pytest.mark.parametrize("cry", "哈呵嘿啊呜哦嗯")
def test_a_cry_of_any_length_is_no_name(cry):
    cutter = Segmenter(tag_set="pku")
    for length in range(3, 30):
        assert cutter.tag_words([cry * length, "，", "真", "有趣"])[0] in ("e", "o")


def test_the_sets_never_mix_in_reused_pairs():
    upos, pku = Segmenter(), Segmenter(tag_set="pku")
    for _ in range(100):
        assert (upos.tag("我"), pku.tag("我")) == ([("我", "PRON")], [("我", "r")])


def test_every_tag_has_a_meaning_and_a_counterpart():
    upos, pku, _ = sets_for(OWN_TAGS)
    assert set(upos.tags) == set(UNIVERSAL) and set(pku.tags) <= set(PEKING)
    assert all(corresponding(tag, "own") for tag in [*UNIVERSAL, *PEKING])


@pytest.mark.parametrize(("pronoun", "verb"), [("PRON", "VERB"), ("r", "v")])
def test_going_on_from_the_shipped_model_in_either_set(pronoun, verb):
    corpus = [[("我", pronoun), ("博客", verb), ("你", pronoun)]] * 20
    model = segmenter.train(corpus, "perceptron", base="default")
    for tag_set, tag in (("upos", "VERB"), ("pku", "v")):
        cutter = Segmenter(model, tag_set=tag_set)
        assert cutter.tag_words(["我", "博客", "你"])[1] == tag
        assert cutter.tag(TEXT) == segmenter.tag(TEXT, tag_set=tag_set)


def test_a_lexicon_does_not_hide_what_the_shipped_tagger_knows(texts):
    corpus = [segmenter.tag("我喜欢你。")]
    words = {word for text in texts for word in segmenter.cut(text) if len(word) > 1}
    known = [text for text in texts if "喜欢" not in text]
    lexicon = write(
        "words.txt", "".join(f"{word} 50 x\n" for word in sorted(words) if word.isalpha())
    )
    plain, helped = (
        Segmenter(segmenter.train(corpus, "perceptron", base="default", lexicon=lists))
        for lists in ([], [lexicon])
    )
    same = [
        one == other
        for cut in map(segmenter.cut, known)
        for one, other in zip(plain.tag_words(cut), helped.tag_words(cut), strict=True)
    ]
    assert sum(same) > 0.995 * len(same)


def test_refusals(counted):
    with pytest.raises(InputError, match="neither a Universal"):
        segmenter.train([[("我", "PN")]], "perceptron", base="default")
    with pytest.raises(ModelError, match="lacks the tag set 'pku': it gives upos"):
        Segmenter(counted, tag_set="pku")
    assert Segmenter(counted, tag_set="upos").tag("我") == [("我", "PRON")]
