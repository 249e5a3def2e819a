"""Where the shipped model departs from GCDT: idioms and -isms are single words."""

from pathlib import Path

from segmenter.corpus.formats import Sentence
from segmenter.corpus.word_lists import read_word_list

import sources
from segmenter.text.characters import variants

MOST_PARTS = 4


def fixed_expressions(root: Path) -> set[str]:
    """Four-character idioms by CC-CEDICT's word, or by jieba's where both list them."""
    jieba, cedict = (root / name for name in sources.LEXICONS)
    tags = {word: tag for word, _, tag, _ in read_word_list(jieba)}
    expressions = set()
    for line in cedict.read_text(encoding="utf-8").splitlines():
        word = line.split()[0].translate(variants())
        is_idiom = len(word) == 4 and ("idiom" in line or tags.get(word) == "i")
        if is_idiom or (word.endswith("主义") and 2 < len(word) < 7):
            expressions.add(word)
    return expressions


def rejoined(sentence: Sentence, expressions: set[str]) -> Sentence:
    words, tags = list(sentence.words), list(sentence.tags or [])
    simplified = [word.translate(variants()) for word in words]
    for first in range(len(words) - 2, -1, -1):
        for end in range(first + 2, min(first + MOST_PARTS, len(words)) + 1):
            if (joined := "".join(simplified[first:end])) in expressions:
                if tags:
                    tags[first:end] = [
                        "NOUN" if joined.endswith("主义") else _idiom_tag(tags[first:end])
                    ]
                words[first:end], simplified[first:end] = ["".join(words[first:end])], [joined]
                break
    return Sentence(words, tags or None)


def _idiom_tag(parts: list[str]) -> str:
    return next((tag for tag in ("VERB", "ADJ", "NOUN") if tag in parts), "ADV")
