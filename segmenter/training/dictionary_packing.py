"""Between lists of characters, pairs and words, and the arrays of `words.dictionary`."""

import numpy as np

from segmenter.errors import InputError, damaged
from segmenter.limits import NODES
from segmenter.model.blocks import Arrays
from segmenter.native.arrays import Integers, codes_of, flat
from segmenter.native.keys import CODE_MASK, pair_key, split_key
from segmenter.native.trie import Trie
from segmenter.text.characters import CODE_POINTS
from segmenter.training.row_packing import place_rows
from segmenter.words.layout import (
    CHILDREN_SHIFT,
    GRADE_SHIFT,
    LINK_SHIFT,
    LONGEST_WORD,
    PAIR,
    PAIR_ROW_BITS,
    ROOT,
)

PAIR_ROWS = 1 << PAIR_ROW_BITS  # for each character


def pack_dictionary(
    characters: Integers, pairs: Integers, words: list[str], grades: list[int]
) -> tuple[dict[str, Integers], Integers]:
    """The arrays, and each word's cell. Characters and pairs are numbered in their order."""
    count = len(characters)
    number_of = np.zeros(CODE_POINTS, np.int64)
    number_of[characters] = np.arange(1, count + 1)
    firsts, seconds = split_key(pairs)
    first_keys = np.concatenate([characters, pair_key(number_of[firsts], seconds)])
    trie = Trie()
    trie.table.reserve(len(first_keys) + len(words))
    trie.table.add_all(flat(first_keys, "q"), flat(np.zeros(len(first_keys)), "i"))
    ends = flat(np.cumsum([len(word) for word in words]), "i")
    word_nodes = np.asarray(trie.insert_all(flat(codes_of("".join(words)), "i"), ends))
    keys = np.append(0, trie.table.keys())

    parents, codes = split_key(keys)
    nodes, numbers = np.arange(len(keys)), number_of[codes]
    is_pair, is_deep = (parents > 0) & (parents <= count), parents > count
    units = np.where(is_pair, numbers | PAIR, numbers)
    units[word_nodes] |= np.array(grades, np.int64) << GRADE_SHIFT
    for bit in range(8):
        units[parents[numbers & 7 == bit]] |= 1 << CHILDREN_SHIFT + bit
    units[0] = 0

    # Rows are numbered as `pair_bases` and `bases` would be, laid end to end.
    pair_rows, inner = PAIR_ROWS * (count + 1), slice(count + 1, None)
    rows = np.where(is_pair, PAIR_ROWS * parents + numbers % PAIR_ROWS, pair_rows + parents)[inner]
    offsets = np.where(is_pair, numbers // PAIR_ROWS, numbers)[inner]
    bases = _place(rows, offsets, pair_rows + len(keys), ROOT + count)
    cells = np.concatenate([ROOT + nodes[: count + 1], bases[rows] + offsets])
    packed = np.zeros(max(bases.max(), ROOT + count) + count + 2, np.int64)
    if len(packed) > NODES:
        raise InputError(f"a model holds at most {NODES:,} characters, pairs and parts of words")
    links = np.where(is_deep, bases[pair_rows:], np.cumsum(~is_deep) - 1)
    packed[cells] = links << LINK_SHIFT | units
    arrays = {"characters": characters, "pair_bases": bases[:pair_rows], "units": packed}
    return arrays | {"bases": bases[pair_rows:][~is_deep]}, cells[word_nodes]


def _place(rows: Integers, offsets: Integers, row_count: int, reserved: int) -> Integers:
    sizes = np.bincount(rows, minlength=row_count)
    fullest_first = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    rank = np.zeros(row_count, np.int64)
    rank[fullest_first] = np.arange(len(fullest_first))
    in_order = np.sort(pair_key(rank[rows], offsets)) & CODE_MASK
    starts = np.append(0, np.cumsum(sizes[fullest_first]))
    bases = np.zeros(row_count, np.int64)
    bases[fullest_first] = place_rows(flat(starts, "i"), flat(in_order, "i"), reserved)
    return bases


def unpack_dictionary(arrays: Arrays) -> tuple[list[str], dict[str, int]]:
    """The characters and pairs by number, and the words' grades."""
    units, bases = np.asarray(arrays["units"]), np.asarray(arrays["bases"])
    letters = np.array(["", *map(chr, arrays["characters"])], object)
    cells = np.flatnonzero(units)
    units = units[cells]
    numbers, links, is_pair = units & CODE_MASK, units >> LINK_SHIFT, units & PAIR != 0
    if np.any(numbers >= len(letters)):
        raise damaged("wrong dictionary")
    parent_bases = (cells - np.where(is_pair, numbers // PAIR_ROWS, numbers)).clip(0)
    own_bases = np.where(is_pair, bases[links * is_pair], links)

    # Spell the nodes a level at a time, from the spelling of each base's owner.
    owners = np.full(len(arrays["units"]), "", object)
    owners[np.asarray(arrays["pair_bases"])] = np.repeat(letters, PAIR_ROWS)
    spelled, level = letters[numbers], is_pair
    for _ in range(LONGEST_WORD):
        spelled[level] = owners[parent_bases[level]] + letters[numbers[level]]
        owners[own_bases[level]] = spelled[level]
        level = np.isin(parent_bases, own_bases[level])

    numbered = np.full(len(bases), "", object)
    numbered[: len(letters)], numbered[links[is_pair]] = letters, spelled[is_pair]
    if not all(numbered[1:]) or len(set(numbered)) < len(numbered):
        raise damaged("wrong dictionary")
    grades = zip(spelled.tolist(), (units >> GRADE_SHIFT & 255).tolist(), strict=True)
    return numbered.tolist(), {word: grade for word, grade in grades if grade}
