import copy
import json
import multiprocessing
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from conftest import seg, write

import segmenter
from segmenter import Segmenter
from segmenter.pyinstaller import contents

TEXT = "三箱云杉木  板材，\n请看 Model 3。"
WORDS = [("云杉木", "wood"), "Model 3"]


def test_pickles_and_copies_keep_the_user_s_words(any_model):
    cutter = Segmenter(any_model, WORDS)
    for clone in (copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))):
        assert clone(cutter).tag(TEXT) == clone(cutter.tag)(TEXT) == cutter.tag(TEXT)


def test_the_shipped_model_pickles_by_name():
    assert len(pickle.dumps(Segmenter(user_words=WORDS).cut)) < 1000


def test_spawned_processes():
    cutter = Segmenter(user_words=WORDS)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(cutter.tokenize, [TEXT]) == [cutter.tokenize(TEXT)]


def test_threads_share_one_segmenter(texts):
    """Most telling on a free-threaded Python, where nothing else keeps the threads apart."""

    def work(cutter, start):
        ready.wait()
        return [
            (cutter.cut(text), cutter.tag(text), cutter.tokenize(text, True, True))
            for text in [*texts[start:], "".join(texts), *texts[:start]]
        ]

    ready, alone = threading.Barrier(1), Segmenter(user_words=WORDS)
    starts = range(0, 80, 10)
    expected = [work(alone, start) for start in starts]
    ready = threading.Barrier(len(starts))
    with ThreadPoolExecutor(len(starts)) as pool:
        for _ in range(3):  # a new one each time, so that its first use is contended too
            assert list(pool.map(partial(work, Segmenter(user_words=WORDS)), starts)) == expected


def test_the_pyinstaller_hook_lists_what_is_loaded_by_name():
    shipped = {Path(folder, Path(file).name).as_posix() for file, folder in contents.data_files()}
    assert {"segmenter/models/default.seg", "segmenter/text/unicode.json"} <= shipped
    hidden = contents.hidden_imports()
    assert {getattr(segmenter, name).__module__ for name in segmenter.__all__} <= set(hidden)
    assert "lzma" in hidden and "segmenter.spacy" not in hidden


def test_cutting_imports_no_numpy_and_reads_no_tagger():
    code = """import segmenter, sys
segmenter.cut("我")
print("numpy" in sys.modules, bool(segmenter.Model.load("default")._taggers))"""
    assert (
        subprocess.check_output([sys.executable, "-W", "error", "-c", code]).split()
        == [b"False"] * 2
    )


def test_search_mode_gives_inner_words_first():
    tokens = Segmenter(user_words=["云杉", "云杉木"]).tokenize("科学院 云杉木", search=True)
    assert [token[:3] for token in tokens[:3]] == [("科学", 0, 2), ("学院", 1, 3), ("科学院", 0, 3)]
    assert ("云杉", 4, 6, None) in tokens


def test_scikit_learn_and_pandas():
    sklearn, pandas = pytest.importorskip("sklearn"), pytest.importorskip("pandas")
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(tokenizer=Segmenter(user_words=WORDS).cut, token_pattern=None)
    fitted = sklearn.clone(vectorizer).fit([TEXT])
    assert "云杉木" in pickle.loads(pickle.dumps(fitted)).vocabulary_
    assert pandas.Series(["我的"]).map(segmenter.cut).tolist() == [["我", "的"]]


@pytest.mark.parametrize("own_model", [False, True])
def test_spacy(own_model, counted):
    spacy = pytest.importorskip("spacy")
    counted.save("model.seg")
    settings = {
        "user_words": str(write("words.txt", "云杉木\n")),
        "model": "model.seg" if own_model else None,
    }
    nlp = spacy.blank(
        "zh", config={"nlp": {"tokenizer": {"@tokenizers": "segmenter.Tokenizer.v1", **settings}}}
    )
    nlp.to_disk("saved")
    expected = Segmenter(settings["model"], ["云杉木"]).tag(TEXT)
    Path("model.seg").unlink()
    Path("words.txt").unlink()
    for pipeline in (nlp, spacy.load("saved")):
        assert [
            (token.text, token.pos_) for token in pipeline(TEXT) if not token.is_space
        ] == expected
        assert all(pipeline(text).text == text for text in (TEXT, "", " ", "  我 ", "我\t"))


def blank(**settings):
    tokenizer = {"@tokenizers": "segmenter.Tokenizer.v1", **settings}
    return pytest.importorskip("spacy").blank("zh", config={"nlp": {"tokenizer": tokenizer}})


def test_a_spacy_tagger_after_the_tokenizer_writes_its_tags():
    nlp = blank(user_words=[["云杉木", "wood"]])
    assert [token.tag_ for token in nlp("我 云杉木")] == ["", "wood"]
    nlp.add_pipe("tagger").add_label("theirs")
    example = pytest.importorskip("spacy.training").Example.from_dict(
        nlp.make_doc("我 云杉木"), {"tags": ["theirs"] * 2}
    )
    nlp.initialize(lambda: [example])
    nlp.to_disk("saved")
    for pipeline in (nlp, pickle.loads(pickle.dumps(nlp)), sys.modules["spacy"].load("saved")):
        assert pipeline.evaluate([example])["tag_acc"] == 1
        assert pipeline("我")[0].pos_ == "PRON"


def test_spacy_saves_a_forced_word():
    blank(user_words=["的博"], force_words=True).to_disk("saved")
    assert [token.text for token in sys.modules["spacy"].load("saved")("我的博客")][1] == "的博"


def test_the_spacy_tokenizer_has_pipe():
    nlp, texts = blank(), [TEXT, "", "我"]
    docs = nlp.tokenizer.pipe(iter(texts), batch_size=2)
    assert [doc.to_json() for doc in docs] == [nlp(text).to_json() for text in texts]


def test_a_spacy_tokenizer_saved_by_the_first_release():
    saved = json.dumps([["箱云杉", "wood", None]]).encode() + b"\n"
    assert "箱云杉" in [token.text for token in blank().tokenizer.from_bytes(saved)("箱云杉")]


def test_conllu():
    conllu = pytest.importorskip("conllu")
    first, second = conllu.parse(
        seg("tag", "--format", "conllu", stdin="我的 博客#\n\n好\n").stdout
    )
    rebuilt = "".join(token["form"] + ("" if token["misc"] else " ") for token in first)
    assert rebuilt == first.metadata["text"] == "我的 博客#"
    assert (first[0]["upos"], first[0]["misc"], second.metadata["sent_id"]) == (
        "PRON",
        {"SpaceAfter": "No"},
        "3",
    )
