"""More names, terms and turns of phrase than the raw text has, put into copies of its sentences."""

import random
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import gold
import lexicons
import sources
from inventions import Inventor
from labels import Labelled
from people import People, flattened

# The chance that a word of each kind is replaced.
RATES = {"person": 0.8, "short name": 0.8, "surname": 0.7, "foreigner": 0.7, "pronoun": 0.3}
RATES |= {"brand": 0.4, "place": 0.4, "idiom": 0.6, "medical": 0.35, "food": 0.15}
RATES |= {"cry": 0.3, "sound": 0.9, "number": 0.1, "numeral": 0.05}
RATES |= {"n": 0.06, "v": 0.04, "a": 0.05, "d": 0.03, "z": 0.5}
CLASSIFIED, BARE_CLASSIFIER, DOTTED, TITLED, IN_A_LIST = 0.15, 0.4, 0.04, 0.08, 0.04
COUNTED_NOUNS = (["m", "q", "n"], ["rd", "q", "n"])
UNITS = {*"元 米 公里 吨 克 公斤 度 秒 倍 升 厘米 毫克 亩 万 亿 圆".split()}  # noqa: SIM905
FIELDS = {"thuocl-medical.tsv": "medical", "thuocl-food.tsv": "food"}
TAG_OF_KIND = {"pronoun": "nr"}


class Substitution:
    """`whole` has the listed words that the standard keeps in one piece."""

    def __init__(self, root: Path, whole: set[str], examples: list[Labelled]) -> None:
        self.random = random.Random(0)
        self.inventor, self.people = Inventor(self.random), People(root, examples, self.random)
        self.invented: set[str] = set()
        self.listed_tags, self.lists = lexicons.best_tags(root), lexicons.special_lists(root)
        rows = map(str.split, filter(None, sources.lines(gold.GOLD / "classifiers.txt")))
        self.classified = [(classifier, noun) for classifier, *nouns in rows for noun in nouns]

        pools, counts = defaultdict(list), lexicons.counts(root, "jieba-dict.txt")
        for word in sorted(whole):
            if len(word) > 1 and sources.HAN.fullmatch(word):
                kind = self._listed_kind(word, self.listed_tags.get(word, "n"))
                pools[kind] += flattened([(word, min(counts.get(word, 3), 900) / 3)])
        self.makers: dict[str, Callable[[], str]] = {
            kind: lambda pool=pool: self.random.choice(pool) for kind, pool in pools.items()
        }
        for kind in ("person", "surname", "foreigner", "brand"):
            self.makers[kind] = getattr(self.people, kind)
        for kind in ("cry", "sound", "number"):
            self.makers[kind] = getattr(self.inventor, kind)
        self.makers["numeral"] = self.inventor.number
        self.makers["pronoun"] = self._mixture(person=75, nickname=15, foreigner=10)
        self.makers["short name"] = self._mixture(person=50, nickname=50)

    def _mixture(self, **shares: int) -> Callable[[], str]:
        makers = [getattr(self.people, kind) for kind in shares]
        return lambda: self.random.choices(makers, list(shares.values()))[0]()

    def _listed_kind(self, word: str, tag: str) -> str:
        source = self.lists.get(word)
        is_special = len(word) > 2 or word not in self.listed_tags
        if tag == "n" and is_special and source in FIELDS:
            return FIELDS[source]
        if tag == "ns" or source == "places.tsv":
            return "place"
        return "idiom" if tag == "i" and len(word) == 4 else tag

    def _kind(self, word: str, tag: str, following: str) -> str:
        if tag == "nr":
            if len(word) == 1:
                return "surname" if word in self.people.is_surname else ""
            if self.people.is_chinese(word):
                return "person"
            return "short name" if len(word) == 2 else "foreigner"
        if word in ("他", "她"):
            return "pronoun"
        if tag == "m":
            return "number" if following in UNITS else "numeral" if len(word) > 1 else ""
        if tag == "o":
            return "sound"
        if len(word) == 1:
            return "cry" if tag == "e" and following in "，！。…" else ""
        if tag in ("nz", "nt") and len(word) < 4 and word not in self.listed_tags:
            return "brand"
        return "cry" if tag == "e" else self._listed_kind(word, tag)

    def copy(self, sentence: Labelled) -> Labelled | None:
        """The sentence with some words replaced, or None if chance replaces none."""
        assert sentence.tags is not None
        words, tags, chance = list(sentence.words), list(sentence.tags), self.random.random
        has_dots = "、" in words and chance() < DOTTED
        for k, (word, following) in enumerate(zip(sentence.words, [*words[1:], ""], strict=True)):
            kind = self._kind(word, tags[k], following)
            if kind in RATES and chance() < RATES[kind]:
                words[k], tags[k] = self.makers[kind](), TAG_OF_KIND.get(kind, tags[k])
                if tags[k] == "nr" or kind in ("brand", "number", "numeral", "sound"):
                    self.invented.add(words[k])
            elif word == "、" and has_dots and "nr" not in tags[max(k - 1, 0) : k + 2]:
                words[k] = "·"
            elif tags[max(k - 2, 0) : k + 1] in COUNTED_NOUNS and chance() < CLASSIFIED:
                words[k - 1 : k + 1] = self.random.choice(self.classified)
                if words[k - 2] == "一" and tags[k - 3 : k - 2] == ["v"] and not sentence.names:
                    words[k - 2] *= chance() > BARE_CLASSIFIER  # 喝一杯茶 is often 喝杯茶
        if words == sentence.words:
            return None
        if sentence.names:
            return Labelled(words, tags, sentence.names)
        pairs = [
            pair for word, tag in zip(words, tags, strict=True) for pair in self._spelt(word, tag)
        ]
        return Labelled([word for word, _ in pairs], [tag for _, tag in pairs])

    def _spelt(self, word: str, tag: str) -> list[tuple[str, str]]:
        """Some made-up people go by a surname and a title, and some come in a list."""
        chance = self.random.random() if tag == "nr" and word in self.invented else 1
        if chance < TITLED and len(word) > 1:
            return [(self.people.surname(), tag), (self.people.title(), "n")]
        if chance < TITLED + IN_A_LIST and len(word) > 1:
            gap = self.random.choice([[("、", "w")], [("、", "w")], []])
            others = [self.people.person() for _ in range(self.random.randint(1, 3))]
            self.invented.update(others)
            return [pair for other in others for pair in [(other, tag), *gap]] + [(word, tag)]
        return [(word, tag)] if word else []
