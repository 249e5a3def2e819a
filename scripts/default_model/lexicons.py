"""What the open word lists say about a word. Every word here is in simplified characters."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import regex

import gold
import labels
import sources
from labels import Labelled

_CEDICT_ENTRY = regex.compile(r"(\S+) \S+ \[(.*?)\] /(.*)")
# By the first pattern that an entry's pinyin and glosses match.
_CEDICT_KINDS = {
    "surname": r"^[A-Z].*\|surname ",
    "person": r"^[A-Z][^|]*\|[^/]*(\(name\)|\(c?\.? ?\d{2,4}( BC)?[-–]|character|poet|writer)",
    "organisation": r"^[A-Z].*(?i:universit|college|company|corporation|bank|ministry|party"
    r"|agency)",
    "place": r"^[A-Z].*(?i:county|city|district|town|province|river|island|mount|capital|lake"
    r"|state)",
    "name": r"^[A-Z]",
    "idiom": r"idiom",
    "sound": r"\|\(onom",
    "cry": r"\|(\(interj|\(exclamation|interjection [a-z]+ )",
    "verb": r"\|(\(.*?\) )?to ",
    "noun": r"CL:|\|an? |\|[^/]*(tion|ment|ness|ism|ist|ity|er)/",
    "adverb": r"\|[a-z]+ly[/;]",
    "adjective": r"\|[a-z]+(ful|ous|ive|ed|less|ble|ent|ant|al|ic|y)[/;]",
    "other": "",
}
_MOUTH = regex.compile("[口-囖]")  # the characters with that radical; 冬 and 玲 have other uses
HINT_SHARERS = 100
COMMON = 30  # in jieba's dictionary
FIELDS = ["medical", "food", "animal", "car", "it", "caijing", "law", "chengyu"]
NAME_LISTS = ["names-foreign.tsv", "places.tsv", "thuocl-lishimingren.tsv", "thuocl-diming.tsv"]


def _rows(root: Path, name: str) -> list[list[str]]:
    return [row for line in sources.lines(root / name) if (row := sources.simplified(line).split())]


@cache
def counts(root: Path, name: str) -> dict[str, int]:
    rows = [row for row in _rows(root, f"lexicons/{name}") if row[1:] and row[1].isdigit()]
    found: Counter[str] = Counter()
    for word, count, *_ in rows:
        found[word] += int(count)
    return found


@cache
def jieba_tags(root: Path) -> dict[str, str]:
    rows = sorted(_rows(root, sources.JIEBA), key=lambda row: int(row[1]))
    return {word: tag for word, _, tag in rows}


@cache
def cedict_kinds(root: Path) -> dict[str, str]:
    """A rough class, from the entry's English. A common word outranks a name spelt alike."""
    patterns = {kind: regex.compile(pattern) for kind, pattern in _CEDICT_KINDS.items()}
    entries = filter(None, map(_CEDICT_ENTRY.match, sources.lines(root / sources.CEDICT)))
    return {
        sources.simplified(entry[1]): next(
            kind for kind, pattern in patterns.items() if pattern.search(f"{entry[2]}|{entry[3]}")
        )
        for entry in sorted(entries, key=lambda entry: (entry[2][:1].islower(), len(entry[3])))
    }


@cache
def cut_alone(root: Path) -> dict[str, Labelled]:
    """jieba's and CC-CEDICT's entries as the first teacher cut them, with Universal tags."""
    names = (sources.JIEBA, sources.CEDICT)
    return {s.text: s for name in names for s in labels.read(root, labels.WORDS_ONLY, name)}


@cache
def special_lists(root: Path) -> dict[str, str]:
    """The most telling of the other lists that has the word."""
    names = ["surnames.tsv", *NAME_LISTS[:3], *(f"thuocl-{field}.tsv" for field in FIELDS)]
    names += [NAME_LISTS[3], "names-guessed.txt", "wiktionary.txt"]
    return {word: name for name in names[::-1] for word in sources.listed(root, f"lexicons/{name}")}


@cache
def terms_alone(root: Path) -> dict[str, Labelled]:
    """The technical terms that those two lack, as the teacher cut and tagged them."""
    return {
        s.text: s for name in sources.TERM_LISTS for s in labels.read(root, labels.TAGGED, name)
    }


def surnames(root: Path) -> dict[str, float]:
    """The surnames that are not very rare, each with how common it is."""
    return {name: float(n) for name, n in _rows(root, "lexicons/surnames.tsv") if float(n) > 5}


def only_places(root: Path) -> set[str]:
    """The places that are not also common names of people."""
    people = {word for word, count in counts(root, "names-foreign.tsv").items() if count > 20}
    people |= set(sources.listed(root, "lexicons/names-guessed.txt"))
    kinds = cedict_kinds(root).items()
    listed = {word for word, kind in kinds if kind == "place" and len(word) > 1} - people
    read = gold.entries(root)
    return listed - read.keys() | {word for word, tags in read.items() if tags == ["ns"]}


@cache
def best_tags(root: Path) -> dict[str, str]:
    """jieba's tags, put right wherever the entry has been read."""
    tags = jieba_tags(root) | {word: "".join(t[:1]) for word, t in gold.entries(root).items()}
    return {word: tag for word, tag in tags.items() if tag}


def noises(root: Path) -> dict[str, str]:
    """Sounds and interjections, with their tags."""
    tags = {"sound": "o", "cry": "e"}
    kinds = cedict_kinds(root).items()
    return {word: tags[kind] for word, kind in kinds if kind in tags and _MOUTH.search(word)}


def places(root: Path) -> set[str]:
    """Provinces, cities and counties with short names."""
    rows = _rows(root, "lexicons/places.tsv")
    return {name for name, level in rows if level != "township" and len(name) < 5}


def hints(root: Path, words: Iterable[str]) -> dict[str, str]:
    """What the lists say of each word's class, for the tagger. Each list is often wrong alone,
    so a hint is all of their opinions, or as many of them as other words share."""
    tags, kinds, lists = jieba_tags(root), cedict_kinds(root), special_lists(root)
    alone = terms_alone(root) | cut_alone(root)
    opinions = {}
    for word in words:
        if word in alone and len(alone[word].words) > 1:
            continue  # a phrase, which the tagger will seldom meet as one word
        cut = alone[word].tags[0] if word in alone else "-"
        source = lists.get(word, "")
        listed = source[:5] if source in NAME_LISTS[:3] else "-"
        kind, tag = kinds.get(word, listed), tags.get(word, "-")
        # jieba calls many common words and places people.
        is_doubtful = tag.startswith("nr") and word in kinds and kind not in ("person", "name")
        opinions[word] = (cut, kind, "-" if is_doubtful else tag)
    for size in (2, 1, 0):
        shared = Counter(opinions.values())
        opinions = {w: o if shared[o] >= HINT_SHARERS else o[:size] for w, o in opinions.items()}
    return {word: " ".join(opinion) for word, opinion in opinions.items() if opinion}
