"""Names that no text need have, made up at random from the parts of real ones."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import regex

import gold
import lexicons
import sources
from corrections import TITLES
from labels import Labelled

DOUBLE_SURNAMES = regex.findall(
    "..", "欧阳司马上官诸葛慕容东方令狐司徒南宫皇甫公孙独孤夏侯宇文长孙"
)


def flattened(counts: Iterable[tuple[str, float]]) -> list[str]:
    """A list to draw from. Square roots give the rare items a chance, as novels do."""
    return [item for item, count in counts for _ in range(round(count**0.5))]


def _no_names(root: Path) -> set[str]:
    """The listed words that are not known to be people's names."""
    kinds, tags = lexicons.cedict_kinds(root), lexicons.best_tags(root)
    words = {word for word, kind in kinds.items() if kind not in ("person", "name")}
    words |= {word for word, tag in tags.items() if not tag.startswith("nr")}
    return words - {word for word, settled in gold.entries(root).items() if "nr" in settled}


class People:
    """`examples` lend their titles, and the characters that stories like to use in names."""

    def __init__(self, root: Path, examples: list[Labelled], chance: random.Random) -> None:
        self.random = chance
        self.surnames = flattened(lexicons.surnames(root).items()) + DOUBLE_SURNAMES * 8
        self.is_surname = set(self.surnames)
        tagged = [list(zip(s.words, s.tags or [], strict=True)) for s in examples]
        self.titles = [
            title
            for pairs in tagged
            for (word, tag), (title, kind) in pairwise(pairs)
            if word in self.is_surname and (tag, kind) == ("nr", "n")
        ]

        others, counts = _no_names(root), lexicons.counts(root, "jieba-dict.txt")
        # A rare word may be someone's name, but a common one seldom is.
        self.taken = {word for word in others if counts.get(word, 0) >= lexicons.COMMON}
        foreign = lexicons.counts(root, "names-foreign.tsv")
        self.foreign = flattened(item for item in foreign.items() if item[0] not in others)

        guessed, entries = sources.listed(root, "lexicons/names-guessed.txt"), gold.entries(root)
        self.real = [name for name in guessed if len(name) == 3 and self.is_chinese(name)]
        self.listed = [word for word, tags in entries.items() if "nr" in tags and len(word) < 4]
        named = sorted({word for pairs in tagged for word, tag in pairs if tag == "nr"})
        full = list(filter(self.is_chinese, named))
        given = Counter(c for name in self.real + full * 40 for c in name[1:])
        self.given = flattened((c, n**1.3 / 10) for c, n in given.items() if n > 3)

        short = [word for word in named if len(word) == 2 and not self.is_chinese(word)]
        nouns = [word for word, tags in entries.items() if tags[:1] == ["n"] and len(word) == 2]
        self.vivid = short * 8 + [noun for noun in nouns if noun not in self.taken]

    def is_chinese(self, name: str) -> bool:
        return 1 < len(name) < 4 and (name[0] in self.is_surname or name[:2] in self.is_surname)

    def _given(self, size: int) -> str:
        return "".join(self.random.choices(self.given, k=size))

    def surname(self) -> str:
        return self.random.choice(self.surnames)

    def title(self) -> str:
        return self.random.choice(self.random.choice([TITLES, self.titles]))

    def person(self) -> str:
        forms = {
            self.surname() + self._given(1): 38,
            self.surname() + self._given(2): 24,
            self.surname() + self.random.choice(self.real)[1:]: 20,  # often a word: 建设, 红梅
            self._given(2): 16,
            self.random.choice(self.listed): 12,
            self._given(1) * 2: 1,
            self.random.choice("老小") + self.surname()[0]: 3,
            self.random.choice("阿小") + self._given(1): 3,
            self.surname() + "小" + self._given(1): 2,
            self.surname() + self._given(1) * 2: 1,
            self._given(1) + "儿": 1,
        }
        name = self.random.choices(list(forms), list(forms.values()))[0]
        return self.person() if name in self.taken else name

    def nickname(self) -> str:
        """Made of everyday characters, as stories' epithets are."""
        first, second = self.random.choices(self.vivid, k=2)
        name = first[0] + second[1]
        return self.nickname() if name in self.taken else name

    def foreigner(self) -> str:
        return "·".join(self.random.choices(self.foreign, k=self.random.choice([1, 1, 1, 2])))

    def brand(self) -> str:
        return self._given(self.random.choice([2, 2, 2, 3]))
