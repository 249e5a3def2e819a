import operator
import os
import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from conftest import SAMPLE, write

import segmenter
from segmenter import Model, ModelError, Segmenter
from segmenter.model import file
from segmenter.text.characters import Folding

TEXT = "欢迎来到我的博客，龘abc 123他们在图书馆看书。"


def test_a_saved_model_is_the_same_model(any_model):
    any_model.save("model.seg")
    loaded = Model.load("model.seg")
    assert Segmenter(loaded).tag(TEXT) == Segmenter(any_model).tag(TEXT)
    assert loaded.to_bytes() == Path("model.seg").read_bytes()
    assert os.listdir() == ["model.seg"]


def test_the_same_corpus_gives_the_same_bytes(counted, perceptron):
    assert segmenter.train(SAMPLE).to_bytes() == counted.to_bytes()
    assert segmenter.train(SAMPLE, "perceptron").to_bytes() == perceptron.to_bytes()


def test_missing_foreign_and_too_new(counted, monkeypatch):
    with pytest.raises(ModelError, match="gone: no such model"):
        Model.load("gone")
    with pytest.raises(ModelError, match="not a segmenter model"):
        Model.load(write("notes.txt", "我的笔记"))
    with pytest.raises(ModelError, match="is not a model"):
        counted.save("notes.txt")
    with monkeypatch.context() as patch:
        patch.setattr(file, "VERSION", file.VERSION + 1)
        counted.save("new.seg")
    with pytest.raises(ModelError, match="upgrade"):
        Model.load("new.seg")


def test_any_truncation_or_flipped_bit_is_caught(counted):
    data, generator = counted.to_bytes(), random.Random(0)
    for at in [
        *range(100),
        *range(len(data) - 300, len(data)),
        *generator.sample(range(len(data)), 200),
    ]:
        flipped = bytearray(data)
        flipped[at] ^= 1 << generator.randrange(8)
        for broken in (data[:at], bytes(flipped)):
            with pytest.raises(ModelError):
                Model.from_bytes(broken)


def use(data):
    """Whether the model opened. If it did, everything must run or refuse politely."""
    with suppress(ModelError):
        model = Model.from_bytes(data)
        cutter = Segmenter(model)
        assert "".join(cutter.cut(TEXT, keep_whitespace=True)) == TEXT
        cutter.tokenize(TEXT, tags=True, search=True)
        cutter.confidence(TEXT)
        if model.about.method == "hmm":
            segmenter.merge([model])
        else:
            segmenter.train([["我", "看"]], "perceptron", base=model, epochs=1)
        return True
    return False


@pytest.mark.parametrize("method", ["counted", "perceptron"])
def test_wrong_arrays_under_a_valid_checksum(method, request):
    model, generator, opened = request.getfixturevalue(method), random.Random(0), []
    for part, arrays in model.parts.items():
        for name, array in arrays.items():
            for _ in range(12):
                values = np.frombuffer(array, np.uint8).copy().reshape(-1, array.itemsize)
                if generator.random() < 0.25:
                    values = values[: generator.randrange(len(values))]
                for _ in range(generator.choice([1, 50]) * bool(len(values))):
                    values[
                        generator.randrange(len(values)), generator.randrange(array.itemsize)
                    ] = generator.choice([0, 1, 127, 255])
                changed = dict(arrays) | {name: memoryview(values.tobytes()).cast(array.format)}
                opened.append(use(file.encode(model.about, {**model.parts, part: changed})))
    assert any(opened) and not all(opened)


def test_wrong_metadata_or_zip_under_a_valid_checksum(counted):
    opened = [
        use(file.encode(counted.about._replace(**{key: value}), counted.parts))
        for key in counted.about._fields
        for value in (None, -1, "x", [], ["a b"], [[]], {"a": "b"}, 1e400, (("a",),))
    ]
    data, generator = counted.to_bytes(), random.Random(0)
    for _ in range(300):
        changed = bytearray(data)
        changed[-generator.randrange(9, 1200)] = generator.randrange(256)
        opened.append(use(bytes(changed[:-8]) + file._checksum(changed)))
    assert any(opened) and not all(opened)


def test_a_model_never_changes():
    model = Model.load("default")
    hash(model.about)  # so it holds no list and no dict
    model.tags.reverse()
    Segmenter(model, [("我", "mine")]).tags.reverse()
    for change in (
        lambda: setattr(model, "about", None),
        lambda: delattr(model, "parts"),
        lambda: operator.setitem(model.parts, "tags", {}),
        lambda: operator.setitem(model.parts["weights"], "pairs", None),
        lambda: operator.setitem(model.parts["weights"]["pairs"], 0, 1),
    ):
        with pytest.raises((AttributeError, TypeError)):
            change()
    assert Segmenter().tag("我") == [("我", "PRON")]


def test_a_missing_template_is_zeros_and_an_unknown_one_asks_for_an_upgrade(perceptron):
    weights = dict(perceptron.parts["weights"])
    zeros = memoryview(bytes(weights.pop("lengths").nbytes)).cast("h")
    without, zeroed = (
        Model.from_bytes(Model(perceptron.about, {**perceptron.parts, "weights": w}).to_bytes())
        for w in (weights, weights | {"lengths": zeros})
    )
    assert "lengths" not in without.about.word_templates
    found = [Segmenter(model).confidence(TEXT) for model in (without, zeroed, perceptron)]
    assert found[0] == found[1] != found[2]
    later = perceptron.about._replace(word_templates=("trigrams",))
    with pytest.raises(ModelError, match="'trigrams'; upgrade"):
        Model.from_bytes(file.encode(later, perceptron.parts))


def test_a_model_folds_by_its_own_table(perceptron):
    about = perceptron.about._replace(folding=Folding("龘", "博"))
    model = Model.from_bytes(Model(about, perceptron.parts).to_bytes())
    further = segmenter.train([["我", "看"]], "perceptron", base=model, epochs=1)
    for each in (model, further):
        assert each.knows("龘客") and not each.knows("圖書館")
    assert perceptron.knows("圖書館")
