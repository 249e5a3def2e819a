"""Write segmenter/text/unicode.json from the tables of `regex` and `opencc`."""

import itertools
import json
import sys
import unicodedata
from pathlib import Path

import opencc
import regex

from segmenter.text import kinds

TARGET = Path(__file__).parents[1] / "segmenter/text/unicode.json"
EVERYTHING = "".join(map(chr, range(sys.maxunicode + 1)))

# A later pattern overrides an earlier one; what none matches is a SYMBOL.
PATTERNS = [
    (kinds.PUNCTUATION, r"\p{P}"),
    (kinds.LETTER, r"\p{L}"),
    (kinds.DIGIT, r"\p{Nd}"),
    (kinds.SYLLABLE, r"[\p{Hiragana}\p{Katakana}\p{Hangul}\p{Bopomofo}ーｰ]"),
    # Planes 2 and 3 are reserved for Han. Private-use characters in Chinese text are rare Han.
    (kinds.HAN, r"[\p{Han}〆\U00020000-\U0003FFFF\uE000-\uF8FF]"),
    (kinds.NUMERAL, "[〇○零一二三四五六七八九十百千万亿两廿卅萬億兩]"),
    (kinds.EMOJI, r"\p{Extended_Pictographic}"),
    (kinds.LINK, r"[-－‐‑–—―─~～·•‧・.．…⋯/／+＋%％‰°℃℉×∶]"),
    (kinds.FLAG, r"\p{GCB=RI}"),
    (kinds.MARK, r"[\p{M}\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}\p{GCB=V}\p{GCB=T}\xAD]"),
    (kinds.PREFIX, r"[\p{GCB=Prepend}\p{GCB=L}]"),
    (kinds.SPACE, r"[\s\x1c-\x1f]"),  # as str.isspace
]

# Forms that OpenCC converts only inside phrases, or not at all.
VARIANTS = dict(zip("著妳牠祂○「」『』•‧・―─⋯‐‑｡､", "着你它他〇“”‘’···——…--。、", strict=True))


def kind_runs() -> list[tuple[int, int]]:
    """(kind, length) of each run of code points, from U+0000 up."""
    table = bytearray([kinds.SYMBOL]) * len(EVERYTHING)
    for kind, pattern in PATTERNS:
        for match in regex.finditer(pattern, EVERYTHING):
            table[match.start()] = kind
    return [(kind, len(list(run))) for kind, run in itertools.groupby(table)]


def is_everyday_simplified(character: str) -> bool:
    return bool(character.encode("gb2312", "ignore"))


def folds() -> dict[str, str]:
    """One character to one: full width to half width, and Han variants to simplified."""
    standard, taiwan, hong_kong = map(opencc.OpenCC, ["t2s", "tw2s", "hk2s"])
    table = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    for small in map(chr, range(0xFE50, 0xFE6C)):
        table[small] = unicodedata.normalize("NFKC", small)
    for character in regex.findall(r"\p{Han}", EVERYTHING):
        folded = standard.convert(unicodedata.normalize("NFKC", character))
        for regional in (taiwan, hong_kong):
            if not is_everyday_simplified(folded):
                folded = regional.convert(folded)
        table[character] = folded
    table |= VARIANTS
    table = {old: new for old, new in table.items() if len(new) == 1 and new != old}
    table = {old: table.get(new, new) for old, new in table.items()}
    return {old: new for old, new in sorted(table.items()) if new not in table}


if __name__ == "__main__":
    table = folds()
    content = {
        "source": f"regex {regex.__version__}; OpenCC {opencc.__version__} (Apache-2.0)",
        "kind_runs": list(itertools.chain.from_iterable(kind_runs())),
        "fold_from": "".join(table),
        "fold_to": "".join(table.values()),
    }
    TARGET.write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")
