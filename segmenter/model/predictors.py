"""Turn a model's arrays into kernels. Those check no bounds, so everything is checked here."""

from itertools import pairwise

from segmenter.limits import NODES
from segmenter.model.about import NAMES, About, TaggerAbout, require
from segmenter.model.blocks import Arrays, Parts
from segmenter.native.bounds import within
from segmenter.native.buffers import zeros
from segmenter.native.table import Table
from segmenter.tags.coarse import ROLES
from segmenter.tags.features import TagFeatures
from segmenter.tags.layout import OPEN, SHAPES
from segmenter.tags.tagger import Tagger
from segmenter.text.characters import CODE_POINTS
from segmenter.text.labels import MOVES
from segmenter.words.decoder import WordDecoder
from segmenter.words.dictionary import Dictionary
from segmenter.words.features import WordFeatures
from segmenter.words.layout import PAIR_ROW_BITS, ROOT, TEMPLATES, template_rows

# The type of each block, by the kind of part that it is in.
TYPES = {
    "dictionary": {"characters": "i", "pair_bases": "i", "bases": "i", "units": "q"},
    "weights": dict.fromkeys(TEMPLATES, "h"),
    "tagger": {
        "vocabulary": "q",
        "choice_of": "h",
        "hint_of": "B",
        "keys": "q",
        "weights": "h",
        "transitions": "h",
        "choice_starts": "i",
        "choice_tags": "h",
    },
    "coarse": {"endings": "i"},
    "counts": {
        "previous_character": "i",
        "character": "i",
        "previous_label": "B",
        "label": "B",
        "times": "d",
        "words": "B",
        "words_times": "d",
        "tagged_words": "B",
        "tagged_words_times": "d",
        "tag_pairs": "B",
        "tag_pairs_times": "d",
    },
}

# What a user's word is worth for each character after its first, as a natural logarithm.
ENTRY_BONUS = {"perceptron": 2.8, "hmm": 5.0}


def checked(kind: str, part: Arrays) -> dict[str, memoryview]:
    """A part's blocks, fetched once."""
    arrays = dict(part)
    require({name: array.format for name, array in arrays.items()} == TYPES[kind], f"{kind} arrays")
    return arrays


def check_parts(about: About, parts: Parts) -> None:
    needed = {"dictionary", *(tagger.name for tagger in about.taggers)}
    needed |= {"counts"} if about.method == "hmm" else set()
    if names := about.tagger(NAMES):
        require("O" in names.tags and all(tag[0] in ROLES for tag in names.tags), "labels of names")
        needed.add("coarse")
    require(needed <= set(parts), "parts")
    require(set(about.word_templates) <= set(TEMPLATES), "templates")


def build_decoder(about: About, parts: Parts) -> WordDecoder:
    features = build_features(parts["dictionary"], parts.get("weights", {}))
    return WordDecoder(features, about.scale, round(ENTRY_BONUS[about.method] * about.scale))


def build_features(dictionary_part: Arrays, weights_part: Arrays) -> WordFeatures:
    arrays = checked("dictionary", dictionary_part)
    characters, pair_bases, bases, units = (arrays[name] for name in TYPES["dictionary"])
    numbers = len(characters) + 1
    require(len(pair_bases) == numbers << PAIR_ROW_BITS, "characters")
    require(within(characters, 0, CODE_POINTS), "characters")
    require(len(units) > ROOT + numbers and numbers <= len(bases) <= NODES, "dictionary")
    require(
        all(within(rows, 0, len(units) - numbers) for rows in (pair_bases, bases)), "dictionary"
    )
    dictionary = Dictionary(characters, pair_bases, bases, units)
    require(dictionary.links_are_sound(numbers), "dictionary")
    weights = joined_weights(weights_part, len(characters))
    require(
        len(weights) <= MOVES * template_rows(numbers - 1, len(bases) - numbers)["pairs"].stop,
        "pairs",
    )
    return WordFeatures(dictionary, len(characters), weights)


def joined_weights(blocks: Arrays, characters: int) -> memoryview:
    """In the decoder's order. A template that the model lacks has weights of zero."""
    pairs = blocks.get("pairs", zeros("h", 0))
    rows = template_rows(characters, len(pairs) // MOVES)
    weights = zeros("h", MOVES * rows["pairs"].stop, dense=True)
    for name in blocks:
        block = pairs if name == "pairs" else blocks[name]
        require(block.format == "h" and len(block) == MOVES * len(rows[name]), "weights")
        weights[MOVES * rows[name].start : MOVES * rows[name].stop] = block
    return weights


def build_tagger(about: TaggerAbout, part: Arrays) -> Tagger:
    arrays, tags = checked("tagger", part), len(about.tags)
    starts, choice_tags = arrays["choice_starts"], arrays["choice_tags"]
    choices, words = len(starts) - 1, len(arrays["vocabulary"])
    require(choices >= tags + SHAPES and starts[0] == 0, "choices")
    require(all(0 < end - start <= tags for start, end in pairwise(starts)), "choices")
    require(starts[choices] == len(choice_tags) and within(choice_tags, 0, tags), "choices")
    require(len(arrays["choice_of"]) == words == len(arrays["hint_of"]), "vocabulary")
    require(within(arrays["choice_of"], OPEN, choices), "vocabulary")
    require(len(arrays["weights"]) == (len(arrays["keys"]) + 1) * tags, "number of weights")
    require(len(arrays["transitions"]) == (tags + 1) * tags, "transitions")
    features = TagFeatures(
        arrays["vocabulary"], arrays["choice_of"], arrays["hint_of"], tags, about.templates
    )
    require(features.vocabulary.size == words + 1, "vocabulary")
    keys = Table()
    keys.add_all(arrays["keys"], zeros("i", len(arrays["keys"])))
    return Tagger(features, keys, arrays["weights"], arrays["transitions"], starts, choice_tags)
