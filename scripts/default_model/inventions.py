"""Names, numbers and cries that no text need have, made up at random."""

import random
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import regex

import lexicons
import sources
from labels import Labelled

DOUBLE_SURNAMES = regex.findall(
    "..", "欧阳司马上官诸葛慕容东方令狐司徒南宫皇甫公孙独孤夏侯宇文长孙"
)
CRIES = "哈哈哈哈呵嘿嘻啊呜哇哦嗯噢嗷哼唉"


def flattened(counts: Iterable[tuple[str, float]]) -> list[str]:
    """A list to draw from. Square roots give the rare items a chance, as novels do."""
    return [item for item, count in counts for _ in range(round(count**0.5))]


class Inventor:
    """`examples` lend the characters that stories and firms like to use in names."""

    def __init__(self, root: Path, examples: list[Labelled], chance: random.Random) -> None:
        self.random = chance
        rows = map(str.split, filter(None, sources.lines(root / "lexicons/surnames.tsv")))
        surnames = {name: float(count) for name, count in rows if float(count) > 5}
        self.surnames = flattened(surnames.items()) + DOUBLE_SURNAMES * 8
        self.is_surname = set(self.surnames)
        real = [
            name for name in sources.listed(root, "lexicons/names-guessed.txt") if len(name) == 3
        ]
        used = {pair for s in examples for pair in zip(s.words, s.tags or [], strict=True)}
        people = [word for word, tag in sorted(used) if tag == "nr" and self.is_chinese(word)]
        given = Counter(c for name in real + people * 40 for c in name[1:])
        self.given = flattened((c, n**1.3 / 10) for c, n in given.items() if n > 3)
        self.foreign = flattened(lexicons.counts(root, "names-foreign.tsv").items())

    def is_chinese(self, name: str) -> bool:
        return 1 < len(name) < 4 and (name[0] in self.is_surname or name[:2] in self.is_surname)

    def _given(self, size: int) -> str:
        return "".join(self.random.choices(self.given, k=size))

    def surname(self) -> str:
        return self.random.choice(self.surnames)

    def person(self) -> str:
        forms = {
            self.surname() + self._given(1): 38,
            self.surname() + self._given(2): 42,
            self._given(2): 10,
            self.random.choice("老小") + self.surname()[0]: 3,
            self.random.choice("阿小") + self._given(1): 3,
            self.surname() + "小" + self._given(1): 2,
            self.surname() + self._given(1) * 2: 1,
            self._given(1) + "儿": 1,
        }
        return self.random.choices(list(forms), list(forms.values()))[0]

    def foreigner(self) -> str:
        return "·".join(self.random.choices(self.foreign, k=self.random.choice([1, 1, 1, 2])))

    def brand(self) -> str:
        return self._given(2)

    def cry(self) -> str:
        return self.random.choice(CRIES) * self.random.choice([2, 3, 3, 4, 5, 6, 8])

    def _whole_number(self, digits: str, units: str, most: int) -> str:
        top = self.random.randint(0, most)
        places = ["", *units][: top + 1][::-1][: self.random.randint(1, top + 1)]
        return "".join(self.random.choice(digits) + place for place in places)

    def number(self) -> str:
        """A decimal that is spelled out, or an amount in bankers' numerals."""
        if self.random.random() < 0.4:
            return self._whole_number("壹贰叁肆伍陆柒捌玖", "拾佰仟万", 4)
        digits = "一二三四五六七八九"
        whole = self.random.choice(["零", *[self._whole_number(digits, "十百", 2)] * 4])
        return whole + "点" + "".join(self.random.choices(digits, k=self.random.choice([1, 1, 2])))
