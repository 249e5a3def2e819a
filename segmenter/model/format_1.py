"""Open a file of format 1 as one of format 2.

Format 1 left three things to the code: the folding, the tag templates, and where each template's
rows lay in its one array of word weights. It kept steps as packed keys, and other counts as JSON.
"""

import json
from array import array
from functools import partial
from typing import Any

from segmenter.errors import damaged
from segmenter.model.about import require
from segmenter.model.blocks import Arrays, Blocks, Parts
from segmenter.native.keys import CODE_BITS, CODE_MASK
from segmenter.text.characters import standard_folding
from segmenter.text.labels import MOVES

_COUNTED_TAG_TEMPLATES = ["word", "first", "last", "form"]
_TAG_TEMPLATES = [
    *_COUNTED_TAG_TEMPLATES,
    *("hint", "first_and_length", "last_and_length", "first_two", "last_two"),
    *("previous", "next", "second_previous", "second_next", "previous_and_word", "word_and_next"),
    *("previous_last", "next_first", "word_and_next_class", "word_and_previous_class"),
]
# Each block's first row, and the row after its last.
_SHARED_ROWS = {
    "pattern": (4, 4100),
    "lengths": (4100, 4612),
    "corpus_lengths": (4612, 5124),
    "lengths_ahead": (5124, 5636),
    "ending_word": (5636, 7684),
    "crossing_word": (7684, 9732),
    "starting_word": (9732, 11780),
}
# Where each column of the table of steps lay in a key: its shift, its mask, and its new type.
_MOVE_BITS = 3
_STEP_COLUMNS = {
    "previous_character": (_MOVE_BITS + CODE_BITS, -1, "i"),
    "character": (_MOVE_BITS, CODE_MASK, "i"),
    "previous_label": (1, 0b11, "B"),
    "label": (0, 0b11, "B"),
}
_JSON_TABLES = ("words", "tagged_words", "tag_pairs")  # each row is a key's fields, then a count


def migrate(header: dict[str, Any], parts: Parts) -> tuple[dict[str, Any], Parts]:
    words = parts["words"]
    require("weights" in list(words), "weights")
    numbers, first = len(words["characters"]) + 1, _SHARED_ROWS["starting_word"][1]
    rows = _SHARED_ROWS | {
        "characters": (first, first + 4 * numbers),
        "pairs": (first + 5 * numbers, None),  # after an unused row for each character
    }
    templates = _COUNTED_TAG_TEMPLATES if header["method"] == "hmm" else _TAG_TEMPLATES
    tagger = {"name": "tags", "tags": header.get("tags"), "hints": header.get("hints", [])}
    header = header | {
        "folding": standard_folding()._asdict(),  # which a test holds equal to format 1's
        "word_templates": list(rows),
        "taggers": [tagger | {"templates": templates}] if tagger["tags"] else [],
        "scores": [list(score) for score in header.get("scores", {}).items()],
    }
    dictionary = [name for name in words if name != "weights"]
    return header, {
        **{name: part for name, part in parts.items() if name != "words"},
        **({"counts": _counts(parts["counts"])} if "counts" in parts else {}),
        "dictionary": Blocks({name: partial(words.__getitem__, name) for name in dictionary}),
        "weights": Blocks({name: partial(_rows, words, *span) for name, span in rows.items()}),
    }


def _rows(words: Arrays, first: int, end: int | None) -> memoryview:
    weights = words["weights"]
    require(len(weights) >= MOVES * first, "weights")
    return weights[MOVES * first : end and MOVES * end]


def _counts(old: Arrays) -> Blocks:
    """Each block is converted when it is fetched, so cutting pays nothing for them."""

    def fetch(name: str) -> memoryview:
        try:
            return _counts_block(old, name)
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            raise damaged("wrong counts") from None

    names = [*_STEP_COLUMNS, "times", *_JSON_TABLES, *(f"{name}_times" for name in _JSON_TABLES)]
    return Blocks({name: partial(fetch, name) for name in names})


def _counts_block(old: Arrays, name: str) -> memoryview:
    if name == "times":
        return old["values"]
    if name in _STEP_COLUMNS:
        shift, mask, code = _STEP_COLUMNS[name]
        return memoryview(array(code, (key >> shift & mask for key in old["keys"])))
    rows = json.loads(bytes(old["words"]))[_JSON_TABLES.index(name.removesuffix("_times"))]
    if name.endswith("_times"):
        return memoryview(array("d", [row[-1] for row in rows]))
    lines = "\n".join("\t".join(row[:-1]) for row in rows)
    return memoryview(lines.encode("utf-8", "surrogatepass"))
