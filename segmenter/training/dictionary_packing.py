"""Between lists of characters, pairs and words, and the arrays of `kernels.dictionary`."""

import numpy as np

from segmenter.errors import InputError
from segmenter.kernels.layout import PAIR, ROOT
from segmenter.kernels.passage import of_words
from segmenter.kernels.row_packing import place_rows
from segmenter.kernels.trie import Trie
from segmenter.limits import NODES
from segmenter.model.file import Arrays, damaged
from segmenter.text.characters import CODE_POINTS
from segmenter.training.arrays import CODE_BITS, Integers, flat

NODE_SHIFT, CHILDREN_SHIFT, GRADE_SHIFT = 38, 30, 22


def pack_dictionary(
    characters: Integers, pairs: Integers, words: list[str], grades: list[int]
) -> dict[str, Integers]:
    """The characters are the first nodes, in their order, and the pairs the next."""
    count = len(characters)
    number_of = np.zeros(CODE_POINTS, np.int64)
    number_of[characters] = np.arange(1, count + 1)
    first_keys = np.concatenate([characters, number_of[pairs >> 21] << 21 | pairs & CODE_BITS])
    trie = Trie()
    trie.table.reserve(len(first_keys) + len(words))
    trie.table.add_all(flat(first_keys, "q"), flat(np.zeros(len(first_keys)), "i"))
    word_nodes = np.asarray(trie.insert_words(of_words(" ".join(words))))
    keys = np.append(0, trie.table.keys())
    if len(keys) > NODES:
        raise InputError(f"a model holds at most {NODES:,} characters, pairs and parts of words")

    nodes, parents, numbers = np.arange(len(keys)), keys >> 21, number_of[keys & CODE_BITS]
    is_pair = (parents > 0) & (parents <= count)
    units = nodes << NODE_SHIFT | np.where(is_pair, numbers | PAIR, numbers)
    units[word_nodes] |= np.array(grades, np.int64) << GRADE_SHIFT
    for bit in range(8):
        units[parents[numbers & 7 == bit]] |= 1 << CHILDREN_SHIFT + bit
    units[0] = 0

    # Rows are numbered as `pair_bases` and `bases` would be, laid end to end.
    pair_rows, inner = 16 * (count + 1), slice(count + 1, None)
    rows = np.where(is_pair, 16 * parents + (numbers & 15), pair_rows + parents)[inner]
    offsets = np.where(is_pair, numbers >> 4, numbers)[inner]
    bases = _place(rows, offsets, pair_rows + len(keys), ROOT + count)
    cells = np.concatenate([ROOT + nodes[: count + 1], bases[rows] + offsets])
    packed = np.zeros(max(bases.max(), ROOT) + count + 2, np.int64)
    packed[cells] = units
    return {
        "characters": characters,
        "pair_bases": bases[:pair_rows],
        "bases": bases[pair_rows:],
        "units": packed,
    }


def _place(rows: Integers, offsets: Integers, row_count: int, reserved: int) -> Integers:
    sizes = np.bincount(rows, minlength=row_count)
    fullest_first = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    rank = np.zeros(row_count, np.int64)
    rank[fullest_first] = np.arange(len(fullest_first))
    in_order = np.sort(rank[rows] << 21 | offsets) & CODE_BITS
    starts = np.append(0, np.cumsum(sizes[fullest_first]))
    bases = np.zeros(row_count, np.int64)
    bases[fullest_first] = place_rows(flat(starts, "i"), flat(in_order, "i"), reserved)
    return bases


def unpack_dictionary(arrays: Arrays) -> tuple[list[str], list[int]]:
    """By node: its characters, and its grade."""
    packed, bases, pair_bases = (
        np.asarray(arrays[name]) for name in ("units", "bases", "pair_bases")
    )
    cells = np.flatnonzero(packed)
    cells = cells[np.argsort(packed[cells])]
    units, numbers = packed[cells], packed[cells] & CODE_BITS
    owners = np.zeros(len(packed), np.int64)
    owners[bases], owners[pair_bases] = np.arange(len(bases)), np.arange(len(pair_bases)) // 16
    letters, spelled = ["", *map(chr, arrays["characters"])], [""]
    try:
        parents = owners[cells - np.where(units & PAIR, numbers >> 4, numbers)]
        for parent, number in zip(parents.tolist(), numbers.tolist(), strict=True):
            spelled.append(spelled[parent] + letters[number])
    except IndexError:
        raise damaged("wrong dictionary") from None
    if len(spelled) != len(bases) or len(set(spelled)) != len(spelled):
        raise damaged("wrong dictionary")
    return spelled, [0, *(units >> GRADE_SHIFT & 255).tolist()]
