"""Turn a model's arrays into kernels. Those check no bounds, so everything is checked here."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from segmenter.limits import NODES, TAGS
from segmenter.model.file import Arrays, damaged
from segmenter.native.bounds import within
from segmenter.native.buffers import zeros
from segmenter.native.table import Table
from segmenter.tags.features import TagFeatures
from segmenter.tags.tagger import Tagger
from segmenter.text.characters import CODE_POINTS
from segmenter.text.labels import MOVES, STATES
from segmenter.words.decoder import Cutter
from segmenter.words.dictionary import Dictionary
from segmenter.words.features import WordFeatures
from segmenter.words.layout import CHARACTERS, OPEN, ROOT, SHAPES

# Each part's arrays, and their types.
TYPES = {
    "words": {"characters": "i", "pair_bases": "i", "bases": "i", "units": "q", "weights": "h"},
    "tags": {
        "vocabulary": "q",
        "choice_of": "h",
        "hint_of": "B",
        "keys": "q",
        "weights": "h",
        "transitions": "h",
        "choice_starts": "i",
        "choice_tags": "h",
    },
    "counts": {"keys": "q", "values": "d", "words": "B"},
}


def require(condition: object, what: str) -> None:
    if not condition:
        raise damaged(f"wrong {what}")


def check_types(part: str, arrays: Arrays) -> None:
    require({name: array.format for name, array in arrays.items()} == TYPES[part], f"{part} arrays")


def check_about(about: Mapping[str, Any], parts: list[str]) -> None:
    def holds(key: str, container: type, item: type | tuple[type, ...]) -> bool:
        value = about.get(key, container())
        values = value.values() if isinstance(value, dict) else value
        return isinstance(value, container) and all(isinstance(v, item) for v in values)

    require(about.get("method") in ("hmm", "perceptron"), "method")
    require(about.get("labels") in list(STATES), "labels")
    require(isinstance(about.get("scale"), (int, float)) and 1e-3 < about["scale"] < 1e6, "scale")
    require(all(holds(key, list, str) for key in ("tags", "hints", "sources")), "names")
    require(holds("corpus", dict, int) and holds("scores", dict, (int, float)), "figures")
    require("words" in parts and set(parts) <= set(TYPES), "parts")
    require(("tags" in parts) == bool(about.get("tags")), "parts")
    require(("counts" in parts) == (about["method"] == "hmm"), "parts")
    require(about["method"] != "hmm" or about.get("context") in (0, 1), "context")
    require(
        all(tag.split() == [tag] and tag.isprintable() for tag in about.get("tags", [])), "tags"
    )
    require(len(about.get("tags", [])) <= TAGS, "number of tags")


def build_cutter(arrays: Arrays) -> Cutter:
    check_types("words", arrays)
    characters, pair_bases, bases, units, weights = (arrays[name] for name in TYPES["words"])
    numbers = len(characters) + 1
    weighted = len(weights) // MOVES - CHARACTERS - 4 * numbers
    require(numbers <= weighted <= len(bases) <= NODES and len(weights) % MOVES == 0, "weights")
    require(len(pair_bases) == 16 * numbers and within(characters, 0, CODE_POINTS), "characters")
    require(len(units) > ROOT + numbers, "dictionary")
    require(
        all(within(rows, 0, len(units) - numbers) for rows in (pair_bases, bases)), "dictionary"
    )
    dictionary = Dictionary(characters, pair_bases, bases, units)
    require(dictionary.links_are_sound(numbers), "dictionary")
    return Cutter(WordFeatures(dictionary, len(characters), weights))


def build_tagger(arrays: Arrays, tags: int) -> Tagger:
    check_types("tags", arrays)
    starts, choice_tags = arrays["choice_starts"], arrays["choice_tags"]
    choices, words = len(starts) - 1, len(arrays["vocabulary"])
    require(choices >= tags + SHAPES and starts[0] == 0, "choices")
    require(all(0 < end - start <= tags for start, end in pairwise(starts)), "choices")
    require(starts[choices] == len(choice_tags) and within(choice_tags, 0, tags), "choices")
    require(len(arrays["choice_of"]) == words == len(arrays["hint_of"]), "vocabulary")
    require(within(arrays["choice_of"], OPEN, choices), "vocabulary")
    require(len(arrays["weights"]) == (len(arrays["keys"]) + 1) * tags, "number of weights")
    require(len(arrays["transitions"]) == (tags + 1) * tags, "transitions")
    features = TagFeatures(arrays["vocabulary"], arrays["choice_of"], arrays["hint_of"], tags)
    require(features.vocabulary.size == words + 1, "vocabulary")
    keys = Table()
    keys.add_all(arrays["keys"], zeros("i", len(arrays["keys"])))
    return Tagger(features, keys, arrays["weights"], arrays["transitions"], starts, choice_tags)
