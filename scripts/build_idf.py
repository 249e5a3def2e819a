"""Count the shipped IDF figures: python scripts/build_idf.py CORPORA/open/raw

Run it again whenever the shipped model changes, since it decides what the words are.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import segmenter
from segmenter.analysis.keywords.idf import SHIPPED, idf_from

LEFT_OUT = "science_csl"  # keywords are measured on these abstracts
DOCUMENT_CHARACTERS = 300  # the sources' lines run from a phrase to a page
MOST_DOCUMENTS = 2000  # from one source, so that none drowns the others
FEWEST_DOCUMENTS = 10  # below this, a figure says more about the sources than about the word


def documents(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("*.txt")):
        if not path.name.startswith(LEFT_OUT):
            text = path.read_text("utf-8")
            step = max(DOCUMENT_CHARACTERS, len(text) // MOST_DOCUMENTS)
            yield from (text[at : at + DOCUMENT_CHARACTERS] for at in range(0, len(text), step))


def main(folder: Path) -> None:
    counts = segmenter.count_words(documents(folder), fold=True, documents=True)
    figures = idf_from(counts)
    words = [word for word, count in counts.most_common() if count >= FEWEST_DOCUMENTS]
    lines = [f"{word} {figures[word]:.2f}\n" for word in words if any(map(str.isalpha, word))]
    Path(SHIPPED).write_text("".join(lines), "utf-8", newline="\n")
    print(f"{len(lines):,} words")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
