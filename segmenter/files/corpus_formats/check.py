"""Whether what was read looks like words. A form that we do not know parses without an error."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from segmenter.files.corpus_formats.sentence import Sentence, has_han
from segmenter.files.patterns import HAN, most

_SYMBOL = r"(?:_|[^\w%％.．·•・‧∶℃—－-])"  # any but those of numbers and names
_HAN_RUN = re.compile(f"[{HAN}]+")
_WITH_SYMBOL = re.compile(f"[{HAN}]{_SYMBOL}|{_SYMBOL}[{HAN}]")
_WITH_LETTER = re.compile(f"[{HAN}][!-~]|[A-Za-z]")
_IN_TEXT = re.compile(f"[{HAN}，。！？；：“”《》「」,.?]")
_LABEL = re.compile(r"(?i)([bmesioc]\d?|[lrm][lrm]|begin|start|middle|inside|end|single)(-.*)?|\d+")
_LATIN = re.compile("[A-Za-z]")

_MANY = 200  # words, whose mean length is no accident
_CLAUSE = re.compile(f"[{HAN}]{{2}}[，。！？；]|[{HAN}]{{16}}")
_REWRITE = "Give one sentence on each line, with spaces between its words"
_RAW = "A corpus has spaces between its words; for raw text, see `seg cut`"


def unsegmented(sentences: Sequence[Sentence]) -> str | None:
    words = [word for sentence in sentences for word in sentence.words]
    length = sum(map(len, _HAN_RUN.findall("".join(words)))) / max(len(words), 1)
    if length > (3 if len(words) == len(sentences) or len(words) >= _MANY else 5):
        return f"is not segmented: its words would average {length:.0f} Chinese characters. {_RAW}"
    return None


def _partly_raw(sentences: Sequence[Sentence]) -> str | None:
    text = "".join(word for sentence in sentences for word in sentence.words)
    raw = [(s.line, w) for s in sentences for w in s.words if len(w) > 7 and _CLAUSE.search(w)]
    if len(raw) > 2 and 5 * sum(len(word) for _, word in raw) > len(text):
        return f"is partly not segmented: line {raw[0][0]} has {raw[0][1][:20]!r}. {_RAW}"
    return None


def not_words(sentences: Sequence[Sentence], format: str, forced: bool = False) -> str | None:
    """The problem, with a sample. Whoever names the format may have text of any kind in it."""
    if not sentences:
        return None
    if forced and format == "words":
        return unsegmented(sentences)
    raw = unsegmented(sentences)
    if raw and _is_prose(sentences):
        return raw
    problem = _misread(sentences) or (None if forced else _not_running_text(sentences, format))
    if problem is None:
        return raw or _partly_raw(sentences)
    first = next((s for s in sentences if has_han("".join(s.words))), sentences[0])
    shown = " ".join(repr(word[:20]) for word in first.words[:6])
    return f"{problem}. Line {first.line} would give the words {shown}. {_REWRITE}"


def _is_prose(sentences: Sequence[Sentence]) -> bool:
    runs = _HAN_RUN.findall(" ".join(word for sentence in sentences for word in sentence.words))
    return sum(map(len, runs)) > 3 * len(runs)


def _misread(sentences: Sequence[Sentence]) -> str | None:
    chinese = [word for sentence in sentences for word in sentence.words if has_han(word)]
    if not chinese:
        in_tags = any(has_han("".join(sentence.tags or ())) for sentence in sentences)
        return "has its tags before its words" if in_tags else None
    chance = len(chinese) ** -0.5  # a few words may be odd by chance
    mixed = [word for word in chinese if not _HAN_RUN.fullmatch(word)]
    for pattern, usual in ((_WITH_SYMBOL, 0.05), (_WITH_LETTER, 0.3)):
        if sum(1 for word in mixed if pattern.search(word)) > min(usual + chance, 0.9) * len(
            chinese
        ):
            return "is in a form that is not known: its words would have marks or labels in them"
    return None


def _not_running_text(sentences: Sequence[Sentence], format: str) -> str | None:
    words = [word for sentence in sentences for word in sentence.words]
    tags = [tag for sentence in sentences for tag in sentence.tags or ()]
    chinese = [word for word in words if has_han(word)]
    latin = [word for word in words if word.isascii() and _LATIN.search(word)]
    is_foreign = all(map(str.isascii, words)) or (len(words) > 9 and not chinese)
    if is_foreign or len(latin) > 2 * len(chinese) + 2:
        return "is not Chinese text"
    if (_has_other_things_between(sentences) or _has_a_pattern(sentences)) and not _is_a_roll(
        words
    ):
        return "is in a form that is not known: it has marks or labels between its words"
    if format == "vertical" and len(sentences) == 1 and _is_a_list(words, tags):
        return "is a word list, for --lexicon or -u"
    if len(sentences) > 2 and 10 * sum(len(s.words) > 1 for s in sentences) < len(sentences):
        return "has one word on each line, like a word list"
    if 30 * sum(len(word) > 1 for word in set(chinese)) < len(set(chinese)):
        has_labels = most(map(_LABEL.fullmatch, tags)) if tags else format != "words"
        if len(set(chinese)) >= (6 if has_labels else 50 if tags else 12) and len(set(tags)) < 200:
            return "has characters, not words"
    return None


def _has_other_things_between(sentences: Sequence[Sentence]) -> bool:
    after = [b for s in sentences for a, b in pairwise(s.words) if has_han(a)]
    return len(after) >= 3 and 4 * sum(1 for word in after if _IN_TEXT.match(word)) < len(after)


def _is_a_roll(words: list[str]) -> bool:
    """Of names. If 、 parted all words, it would also stand before other marks."""
    return 8 * words.count("、") > len(words) and not re.search("、[，。]", "".join(words))


def _has_a_pattern(sentences: Sequence[Sentence]) -> bool:
    """Whether every second or third word, or a column, is one of a few, as labels and marks are."""
    width, count = Counter(len(sentence.words) for sentence in sentences).most_common(1)[0]
    for period in {2, 3, width} if count > max(0.9 * len(sentences), 20) else {2, 3}:
        places = [{w for s in sentences for w in s.words[k::period]} for k in range(period)]
        if period > 2:  # verse has its punctuation in fixed places
            places = [words for words in places if any(map(str.isalnum, words))]
        sizes = [len(words) for words in places if words]
        if sizes and max(sizes) > max(30, 6 * min(sizes)):
            return most(len(sentence.words) >= period for sentence in sentences)
    return False


def _is_a_list(words: list[str], tags: list[str]) -> bool:
    """Running text repeats itself."""
    repeated = len(words) - len(set(words))
    return 20 * repeated < len(words) and (not tags or len(words) >= 30)
