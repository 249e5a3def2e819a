"""Names and terms that a text teaches."""

import random
from collections import Counter

import pytest
from conftest import read, seg, write

import segmenter
from segmenter import Segmenter, UserWord, discover, evaluate, read_corpus
from segmenter.analysis.new_words import discovery
from segmenter.analysis.new_words.survey import Survey
from segmenter.analysis.tallying import batches
from segmenter.pipeline.segmenter import engine_of

PEOPLE = ["陆青岚", "沈砚秋"]
SCENES = """{}说：“走吧。”
{}说：“不行。”
{}说他不想去。
大家都看着{}。
{}笑了起来。
师父把信交给{}，转身走了。
这时{}已经到了门口。
他问{}要不要喝茶。
{}的脸色变了。
我们和{}一起下山。""".splitlines()
TERM = "量子退火算法"
USES = ["{}很快。", "我们用{}来求解。", "这是{}的优点。", "关于{}，还有疑问。", "他把{}写完了。"]
STORY = [scene.format(name) for scene in SCENES for name in PEOPLE]
STORY += [use.format(TERM) for use in USES]


def test_names_and_terms_are_found_and_nothing_glued_to_them():
    found = discover(STORY)
    assert sorted(found) == sorted(
        [*(UserWord(n, "PROPN") for n in PEOPLE), UserWord(TERM, "NOUN")]
    )
    assert TERM in Segmenter(user_words=found).cut(STORY[-1])
    assert UserWord(PEOPLE[0], "nr") in discover(STORY, Segmenter(tag_set="pku"))


def test_a_name_that_the_model_glues_to_a_verb(sample):
    """This model has been taught the mistake."""
    wrong = [["陆青岚说", "："]] * 20
    model = segmenter.train([sentence.words for sentence in sample] + wrong, "perceptron")
    assert "陆青岚说" in Segmenter(model).cut(STORY[0])
    assert not [word for word, *_ in discover(STORY * 3, Segmenter(model)) if "说" in word]


def test_rare_and_listed_words_are_left_out():
    assert {entry.word for entry in discover(STORY, min_count=6)} == set(PEOPLE)
    own = Segmenter(user_words=[PEOPLE[0], UserWord(TERM, parts=())])
    assert [entry.word for entry in discover(STORY, own)] == [PEOPLE[1]]
    assert discover([]) == discover("") == discover(["abc 123"] * 9) == []


def test_counts_are_those_of_cutting_with_the_list(any_model, texts):
    lines, cutter = texts + STORY, Segmenter(any_model)
    found = discovery.new_words(batches.batches_of(lines), cutter, 2, discovery.Threads(2))
    assert found and found == sorted(found, key=lambda entry: -entry.occurrences)
    counts = segmenter.count_words(lines, Segmenter(any_model, [word for word, *_ in found]))
    assert all(counts[word] >= occurrences >= 2 for word, occurrences, _ in found)


def test_pieces_threads_and_a_full_tally_keep_the_cast(texts, monkeypatch):
    lines = texts + STORY * 4
    random.Random(1).shuffle(lines)
    expected = discover(lines, jobs=1)
    monkeypatch.setattr(discovery, "PIECE_CHARACTERS", 2100)
    assert discover(iter(lines), jobs=3) == expected
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 500)
    monkeypatch.setattr(batches, "MOST_ROWS", 2500)
    assert set(PEOPLE) <= {entry.word for entry in discover("".join(lines))}


def test_the_survey_agrees_with_confidence_and_with_counting(texts):
    cutter, text = Segmenter(), "\n".join(texts[:60])
    chances = Counter()
    for word, chance in cutter.confidence(text):
        chances[word] += chance
    cut = Counter(cutter.cut(text))
    strings = [word for word in cut if len(word) > 1 and min(word) >= "一" and word.isalpha()]
    engine = engine_of(cutter)
    strings = [word for word in strings if engine.alphabet.fold(word) == word]
    survey, (lattice, space) = Survey(strings), engine.posteriors(text)
    survey.add(space.text, lattice)
    assert len(strings) > 100
    for number, string in enumerate(strings):
        seen, as_word, bounded, neighbour = survey.findings(number)
        assert seen == sum(text.startswith(string, at) for at in range(len(text)))
        assert chances[string] - 1e-6 <= as_word and max(as_word, bounded, neighbour) <= seen + 1e-6
        if seen == cut[string]:
            assert as_word == pytest.approx(chances[string])


@pytest.mark.parametrize("name", ["words.txt", "words.csv"])
def test_the_list_goes_straight_into_cut(name):
    write("story.txt", "\n".join(STORY))
    seg("discover", "-i", "story.txt", "-o", name)
    assert read(name).replace(",", "\t").splitlines()[-1] == f"{TERM}\t5\tNOUN"
    done = seg("tag", "-i", "story.txt", "-u", name)
    assert done.stdout.count(f"{TERM}/NOUN") == 5 and not done.stderr


def test_a_pipe_a_model_without_tags_and_nothing_to_find(sample):
    segmenter.train([sentence.words for sentence in sample]).save("plain.seg")
    rows = seg("discover", "-m", "plain.seg", stdin="\n".join(STORY)).stdout.splitlines()
    assert rows and all(row.count("\t") == 1 for row in rows)
    assert "No new word" in seg("discover", "你好").stderr


def test_a_novel_has_fewer_crossing_errors(corpora):
    gold = list(read_corpus(corpora / "research/novel-tags-dev.txt"))
    found = discover("".join(sentence.words) for sentence in gold)
    before, after = (evaluate(gold, Segmenter(user_words=words)) for words in ([], found))
    assert after["crossing_errors"] <= 0.8 * before["crossing_errors"]
