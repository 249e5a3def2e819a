"""Open a file of format 1 as one of format 2.

Format 1 left three things to the code: the folding, the tag templates, and where each template's
rows lay in its one array of word weights.
"""

from functools import partial
from typing import Any

from segmenter.model.about import require
from segmenter.model.blocks import Arrays, Blocks, Parts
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
        "dictionary": Blocks({name: partial(words.__getitem__, name) for name in dictionary}),
        "weights": Blocks({name: partial(_rows, words, *span) for name, span in rows.items()}),
    }


def _rows(words: Arrays, first: int, end: int | None) -> memoryview:
    weights = words["weights"]
    require(len(weights) >= MOVES * first, "weights")
    return weights[MOVES * first : end and MOVES * end]
