"""Names, numbers and cries that no text need have, made up at random."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import regex

import gold
import labels
import lexicons
import sources
from corrections import TITLES
from labels import Labelled

DOUBLE_SURNAMES = regex.findall(
    "..", "欧阳司马上官诸葛慕容东方令狐司徒南宫皇甫公孙独孤夏侯宇文长孙"
)
SOUNDS = "咚咔嚓哗啦叮当啷嘀嗒哒砰啪嘭噗嗤咕噜嘟嗡呼轰隆吱嘎咯噔唰嗖哐咣噼叽喳嘶嗞咻喵汪"
BANKERS = "壹贰叁参肆伍陆柒捌玖"  # the traditional 參 folds to 参
BEFORE_SUMS = ["", "人民币/n", "合计/v", "现金/n", "金额/n 为/vc", "大写/n :/w", "支付/v", "共/d"]
CRIES = "哈哈哈哈呵嘿嘻啊呜哇哦嗯噢嗷哼唉"


def flattened(counts: Iterable[tuple[str, float]]) -> list[str]:
    """A list to draw from. Square roots give the rare items a chance, as novels do."""
    return [item for item, count in counts for _ in range(round(count**0.5))]


class Inventor:
    """`examples` lend the characters that stories and firms like to use in names."""

    def __init__(self, root: Path, examples: list[Labelled], chance: random.Random) -> None:
        self.random = chance
        self.surnames = flattened(lexicons.surnames(root).items()) + DOUBLE_SURNAMES * 8
        self.is_surname = set(self.surnames)
        listed = sources.listed(root, "lexicons/names-guessed.txt")
        self.real = [name for name in listed if len(name) == 3 and self.is_chinese(name)]
        used = {pair for s in examples for pair in zip(s.words, s.tags or [], strict=True)}
        named = [word for word, tag in sorted(used) if tag == "nr"]
        people = list(filter(self.is_chinese, named))
        given = Counter(c for name in self.real + people * 40 for c in name[1:])
        self.given = flattened((c, n**1.3 / 10) for c, n in given.items() if n > 3)
        kinds, read = lexicons.cedict_kinds(root), gold.entries(root)
        others = {word for word, kind in kinds.items() if kind not in ("person", "name")}
        others |= {w for w, tag in lexicons.best_tags(root).items() if not tag.startswith("nr")}
        others -= {word for word, tags in read.items() if "nr" in tags}
        # A rare word may be someone's name, but a common one seldom is.
        counts = lexicons.counts(root, "jieba-dict.txt")
        self.taken = {word for word in others if counts.get(word, 0) >= lexicons.COMMON}
        self.listed = [word for word, tags in read.items() if "nr" in tags and len(word) < 4]
        pets = [word for word in named if len(word) == 2 and not self.is_chinese(word)]
        nouns = [w for w, tags in read.items() if tags[:1] == ["n"] and len(w) == 2]
        self.vivid = pets * 8 + [noun for noun in nouns if noun not in self.taken]
        self.titles = [
            after
            for s in examples
            for word, after, tags in zip(s.words, s.words[1:], pairwise(s.tags or []), strict=False)
            if word in self.is_surname and tags == ("nr", "n")
        ]
        foreign = lexicons.counts(root, "names-foreign.tsv")
        self.foreign = flattened(item for item in foreign.items() if item[0] not in others)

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

    def cry(self) -> str:
        return self.random.choice(CRIES) * self.random.choice([2, 3, 3, 4, 5, 6, 8])

    def sound(self) -> str:
        a, b = self.random.sample(SOUNDS, 2)
        return self.random.choice([a + b, a * 2, a * 3, (a + b) * 2, a + b + b, a + a + b + b])

    def _whole_number(self, digits: str, units: str, most: int) -> str:
        top = self.random.randint(0, most)
        places = ["", *units][: top + 1][::-1][: self.random.randint(1, top + 1)]
        return "".join(self.random.choice(digits) + place for place in places)

    def number(self) -> str:
        """A decimal that is spelled out, or an amount in bankers' numerals."""
        if self.random.random() < 0.4:
            return self._whole_number(BANKERS, "拾佰仟万", 4)
        digits = "一二三四五六七八九"
        whole = self.random.choice(["零", *[self._whole_number(digits, "十百", 2)] * 4])
        return whole + "点" + "".join(self.random.choices(digits, k=self.random.choice([1, 1, 2])))

    def sum_of_money(self) -> Labelled:
        """As a cheque or a contract writes it, which the raw text hardly ever does."""
        choose, digit = self.random.choice, lambda: self.random.choice(BANKERS)
        small = self._whole_number(BANKERS, "拾佰仟", 3)
        large = self._whole_number(BANKERS, "拾佰仟", 2) + choose("万万万亿")
        amount = choose([small, small, large, large + small, f"{large}零{digit()}{choose('拾佰')}"])
        cents = f"{digit()}/m 角/q" + choose(["", f" {digit()}/m 分/q"])
        rest = choose(["", "整/a", "整/a", cents]) + choose(["", " 。/w", " ,/w"])
        after = choose([f"元/q {rest}", f"元/q {rest}", f"圆/q {rest}", "", "。/w", "整/a"])
        return labels.parse(f"{choose(BEFORE_SUMS)} {amount}/m {after}")
