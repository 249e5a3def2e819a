"""Put right the teachers' slips, where the guideline or a reading leaves no doubt."""

from functools import cache
from pathlib import Path

import regex

import gold
import labels
import lexicons
import sources
import standard
from labels import Labelled, Name

TITLES = (  # noqa: SIM905
    "先生 小姐 太太 夫人 女士 老师 教授 医生 大夫 主任 经理 老板 师傅 师父 师兄 师姐 "
    "师弟 师妹 师叔 同志 同学 主席 总理 书记 局长 队长 校长 科长 将军 大人 公子 姑娘 "
    "前辈 长老 大哥 大姐 大爷 大妈 阿姨 叔叔 伯伯 爷爷 奶奶 老爷 律师 警官 掌柜 老汉"
).split()
_FORMS = [
    (regex.compile(r"[-+]?\d[\d.,:/\-]*[%‰]?"), "m"),
    (regex.compile(r"[[\p{P}~]--[%‰]]+", regex.V1), "w"),
    (regex.compile(r"[\p{S}\p{M}\p{C}]+"), "ws"),
    (regex.compile(r"(?!\d)(?=.*\p{Latin})\P{Han}+"), "nx"),
]


@cache
def _tag_by_form(word: str) -> str | None:
    return next((tag for form, tag in _FORMS if form.fullmatch(word)), None)


class Corrections:
    def __init__(self, root: Path) -> None:
        self.expressions = standard.fixed_expressions(root)
        rows = (line.split("\t") for line in sources.lines(gold.GOLD / "overlaps.txt") if line)
        self.right = {tuple(wrong.split()): labels.parse(right) for wrong, right in rows}
        self.places = lexicons.only_places(root)
        common = lexicons.cedict_kinds(root)
        for surname in lexicons.surnames(root):
            for title in TITLES:
                kind = common.get(surname + title, "name")
                if kind in ("person", "name"):  # not 老太太 or 小姑娘
                    self.right[surname + title,] = Labelled([surname, title], ["nr", "n"])
        self.strings = self.expressions | {"".join(wrong) for wrong in self.right}

    def _right(self, cutting: standard.Split) -> Labelled | None:
        if len(cutting) > 1 and (word := "".join(cutting)) in self.expressions:
            return Labelled([word], ["n" if word.endswith("主义") else "i"])
        return self.right.get(cutting)

    def __call__(self, sentence: Labelled) -> Labelled:
        """The corrected sentence, in simplified characters."""
        words, names = standard.simplified_words(sentence), sentence.names
        pairs = zip(words, sentence.tags or [], strict=False)
        tags = [_tag_by_form(word) or tag for word, tag in pairs]
        tags = [
            "ns" if tag == "nr" and word in self.places else tag
            for word, tag in zip(words, tags, strict=False)
        ]
        runs = [(first, end) for first, end, _ in standard.joinable(words, self.strings)]
        runs += [(k, k + 1) for k, word in enumerate(words) if word in self.strings]
        done = len(words)
        for first, end in sorted(runs, reverse=True):
            is_in_name = any(name.first < end and first < name.end for name in names)
            right = self._right(tuple(words[first:end])) if end <= done else None
            if right and not (is_in_name and len(right.words) != end - first):
                words[first:end], done = right.words, first
                tags[first:end] = right.tags if sentence.tags else []
                more = len(right.words) - (end - first)
                names = tuple(
                    Name(a + more, b + more, kind) if a >= end else Name(a, b, kind)
                    for a, b, kind in names
                )
        return Labelled(words, tags or None, names)
