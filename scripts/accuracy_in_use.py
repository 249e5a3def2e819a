"""Measure user words, search, keywords and new words, and print the tables as Markdown.

    python scripts/accuracy_in_use.py CORPORA [lists] [search] [keywords] [discovery]

CORPORA is the folder that corpora/README.md describes.
"""

from collections.abc import Iterator
from pathlib import Path

import score
import segmenter
from accuracy import TEST_SETS, Cut, command, read, scores_of, table
from segmenter import Segmenter
from segmenter.files.word_lists import read_word_list

SEARCHED = {"food": ["howto_*", "review_*", "dialog_crosswoz*"], "medical": ["medical_*"]}
LONGEST_QUERY = 8


def lists(corpora: Path) -> Iterator[str]:
    """Whole dictionaries as user words."""
    pku, cnc = read(corpora, TEST_SETS["pku"]), read(corpora, "research/cnc-dev.txt")
    lexicons = corpora / "open/lexicons"
    yield table("text", "user words", "F1", "crossing errors")
    for name, words in {
        "none": [],
        "jieba's dictionary": lexicons / "jieba-dict.txt",
        "its own gold words": sorted({word for sentence in pku for word in sentence.words}),
    }.items():
        found = scores_of(Segmenter(user_words=words).cut, pku)
        yield f"| pku | {name} | {found['f1']:.2f} | {found['crossing_errors']:.2f} |"
    thuocl = sorted(lexicons.glob("thuocl-*.tsv"))
    for name, sources in {"none": [None], f"each of THUOCL's {len(thuocl)} lists": thuocl}.items():
        each = [scores_of(Segmenter(user_words=source).cut, cnc) for source in sources]
        spans = ([found[key] for found in each] for key in ("f1", "crossing_errors"))
        cells = (" to ".join(dict.fromkeys(f"{f(span):.2f}" for f in (min, max))) for span in spans)
        yield f"| cnc's dev file | {name} | {' | '.join(cells)} |"


def search(corpora: Path) -> Iterator[str]:
    """Each term is a query for each line that holds its characters, as a word or by accident."""
    import rjieba

    def ours(text: str) -> list[str]:
        return [token.word for token in segmenter.tokenize(text, search=True)]

    def misses(queries: dict[str, set[str]], index: Cut, cut: Cut) -> int:
        indexed = ((set(index(line)), terms) for line, terms in queries.items())
        return sum(not words.issuperset(cut(term)) for words, terms in indexed for term in terms)

    yield table("THUOCL's terms", "pairs of term and line", "segmenter misses", "rjieba misses")
    for field, patterns in SEARCHED.items():
        terms = {
            entry[0] for entry in read_word_list(corpora / f"open/lexicons/thuocl-{field}.tsv")
        }
        paths = (path for pattern in patterns for path in (corpora / "open/raw").glob(pattern))
        lines = {line for path in paths for line in path.read_text(encoding="utf-8").splitlines()}
        queries = {line: terms & _substrings(line) for line in lines}
        counts = [
            sum(map(len, queries.values())),
            misses(queries, ours, segmenter.cut),
            misses(queries, rjieba.cut_for_search, rjieba.cut),
        ]
        yield f"| {field} | {' | '.join(f'{count:,}' for count in counts)} |"


def _substrings(line: str) -> set[str]:
    sizes = range(2, LONGEST_QUERY + 1)
    return {line[start : start + size] for size in sizes for start in range(len(line) - size + 1)}


def keywords(corpora: Path) -> Iterator[str]:
    """Settings were chosen on the odd-numbered abstracts, so these are the even-numbered ones."""
    import jieba.analyse

    from segmenter.jieba import analyse

    lines = (corpora / "research/keywords-dev.tsv").read_text(encoding="utf-8").splitlines()[1::2]
    yield table("five keywords", "F1")
    for name, extract in {
        "`keywords`": lambda text: [word for word, _ in segmenter.keywords(text, top=5)],
        "the jieba layer's `extract_tags`": analyse.extract_tags,
        "jieba's `extract_tags`": jieba.analyse.extract_tags,
    }.items():
        yield f"| {name} | {score.keywords(lines, extract):.1f} |"


def discovery(corpora: Path) -> Iterator[str]:
    """Each test set is cut with the list that `discover` finds in its own raw text."""
    yield table("test set", "crossing errors", "with the list")
    for name, path in TEST_SETS.items():
        gold = read(corpora, path)
        found = segmenter.discover("".join(sentence.words) for sentence in gold)
        both = (scores_of(Segmenter(user_words=words).cut, gold) for words in (None, found))
        cells = (f"{scores['crossing_errors']:.2f}" for scores in both)
        yield f"| {name} | {' | '.join(cells)} |"


if __name__ == "__main__":
    command(__doc__, lists, search, keywords, discovery)()
