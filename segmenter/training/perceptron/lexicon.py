"""Word lists as evidence for the perceptron."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from segmenter.files.reading import FilePath
from segmenter.files.word_lists import read_word_list
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import Folding

LexiconSource = FilePath | Iterable[str]

MOST_HINTS = 255
_LISTS = 4  # later lists share the last one's bit


@dataclass
class Lexicon:
    """By folded word. Bits 2 and 3 of a grade say how common a list holds the word to be,
    and the four above them which lists have it. A hint is the tag that a list gives."""

    grades: dict[str, int] = field(default_factory=dict)
    hints: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def read(
        sources: Iterable[LexiconSource],
        folding: Folding,
        encoding: str = "utf-8",
        has_terms: bool = False,
    ) -> "Lexicon":
        """In a model that has terms, the last list's bit is theirs."""
        lexicon = Lexicon()
        for number, source in enumerate(sources):
            if isinstance(source, (str, os.PathLike)):
                entries = list(read_word_list(source, encoding))
            else:
                entries = [(word, None, None, None) for word in source]
            # Whitespace is always a boundary, and count 0 means "not a word".
            entries = [e for e in entries if len(e[0].split()) == 1 and e[1] != 0 and not e[3]]
            entries.sort(key=lambda entry: -(entry[1] or 0))
            bit = 16 << min(number, _LISTS - 1 - has_terms)
            folded = alphabet_of(folding).fold_words(entry[0] for entry in entries)
            for word, (_, count, tag, _) in zip(folded, entries, strict=True):
                level = 0 if count is None else 4 if count < 5 else 8 if count < 100 else 12
                known = lexicon.grades.get(word, 0)
                lexicon.grades[word] = known & ~12 | max(known & 12, level) | bit
                if tag:
                    lexicon.hints.setdefault(word, tag)
        return lexicon

    def hint_names(self, existing: list[str]) -> list[str]:
        """The existing names keep their numbers. Hint 0 is none, so name `n` is hint `n + 1`."""
        common = [name for name, _ in Counter(self.hints.values()).most_common()]
        return list(dict.fromkeys([*existing, *common]))[:MOST_HINTS]
