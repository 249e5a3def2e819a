"""More names, idioms and terms than the raw text has, swapped into copies of its sentences."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator

import regex
from segmenter.corpus.formats import Sentence
from segmenter.corpus.word_lists import Entry

SURNAMES = 250
NO_SURNAME = 0.25  # of three-character names; stories often use the given name alone
DOUBLE_SURNAMES = regex.findall(
    "..", "欧阳司马上官诸葛慕容东方令狐司徒南宫皇甫公孙独孤夏侯宇文长孙"
)
_HAN = regex.compile(r"\p{Han}+")
_PLACE_ENDING = regex.compile(r".*[省市县区镇乡村州国岛山河江湖海城朝代军族路街站台湾港宫寺]")


class Substitution:
    """`entries` are jieba's, and `whole` the words that the teacher would keep in one piece."""

    def __init__(self, entries: list[Entry], whole: set[str], seed: int) -> None:
        self.random = random.Random(seed)
        self.invented: set[str] = set()
        by_tag = defaultdict(list)
        self.tag_of = {word: tag for word, _, tag, _ in entries}
        for word, _, tag, _ in entries:
            if word in whole and len(word) > 1 and _HAN.fullmatch(word):
                by_tag[tag].append(word)
        names = [word for word in by_tag["nr"] if len(word) == 3]
        surnames = Counter(name[0] for name in names).most_common(SURNAMES)
        self.is_surname = {surname for surname, _ in surnames}
        # Square roots give the rarer names a chance, as novels do.
        self.surnames = [s for s, n in surnames for _ in range(round(n**0.5))] + DOUBLE_SURNAMES * 5
        given = Counter(c for name in names if name[0] in self.is_surname for c in name[1:])
        self.given = [c for c, n in given.items() for _ in range(round(n**0.5))]
        self.pools = {
            "idiom": [word for word in by_tag["i"] if len(word) == 4],
            "foreign": by_tag["nrt"],
            "noun": by_tag["n"] + by_tag["nz"],
            "verb": [word for word in by_tag["v"] if len(word) == 2],
        }

    def kind(self, word: str, tag: str) -> str | None:
        listed = self.tag_of.get(word)
        if len(word) < 2 or not _HAN.fullmatch(word):
            return None
        if tag == "PROPN" and listed in (None, "nr", "nrfg") and not _PLACE_ENDING.fullmatch(word):
            return "name" if word[0] in self.is_surname and len(word) < 4 else "foreign"
        if listed == "i" and len(word) == 4:
            return "idiom"
        return {("NOUN", "n"): "noun", ("VERB", "v"): "verb"}.get((tag, listed or ""))

    def name(self) -> str:
        given = self.random.choices(self.given, k=self.random.choice([1, 2, 2]))
        goes_without = len(given) == 2 and self.random.random() < NO_SURNAME
        name = self.random.choice(self.surnames) * (not goes_without) + "".join(given)
        self.invented.add(name)
        return name

    def copies(self, sentences: list[Sentence], rates: dict[str, float]) -> Iterator[Sentence]:
        """Each word of a kind is replaced at that kind's rate. He and she become names too,
        which puts names into the everyday sentences that stories are made of."""
        for words, tags, _ in sentences:
            assert tags is not None
            new_words, new_tags = list(words), list(tags)
            for k, (word, tag) in enumerate(zip(words, tags, strict=True)):
                kind = "pronoun" if word in ("他", "她") else self.kind(word, tag)
                if kind is None or self.random.random() >= rates[kind]:
                    continue
                if kind in ("name", "pronoun"):
                    new_words[k], new_tags[k] = self.name(), "PROPN"
                else:
                    new_words[k] = self.random.choice(self.pools[kind])
            if new_words != words:
                yield Sentence(new_words, new_tags)
