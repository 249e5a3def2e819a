"""The sentences in models/gold, which were model-labelled one by one to the guideline."""

import zlib
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

import labels
import sources
from labels import Labelled
from segmenter.analysis.evaluation import Scorer
from segmenter.files.corpus_formats import Sentence

GOLD = sources.MODELS / "gold"


def on_shared_text(root: Path, path: Path) -> Iterator[Labelled]:
    """Each row is a raw file's name, a line's number, an offset in that line, and labels."""
    for row in filter(None, sources.lines(path)):
        name, line, offset, tokens = row.split("\t")
        text = sources.lines(root / "raw" / name)[int(line) - 1][int(offset) :]
        yield labels.parse(tokens, sources.unspaced(text))


def sentences(root: Path) -> list[Labelled]:
    found = [s for path in sorted(GOLD.glob("shared/*.tsv")) for s in on_shared_text(root, path)]
    for path in sorted(GOLD.glob("written/*.txt")):
        found += map(labels.parse, filter(None, sources.lines(path)))
    return found


def is_dev(sentence: Labelled) -> bool:
    """A tenth, chosen by its text so that adding sentences moves none."""
    return zlib.crc32(sentence.text.encode()) % 10 == 0


def allowed_tags() -> dict[str, list[str]]:
    """The tags that each of the commonest words may have, the usual one first."""
    rows = map(str.split, filter(None, sources.lines(GOLD / "word-tags.txt")))
    return {word: tags for word, *tags in rows}


def entries(root: Path) -> dict[str, list[str]]:
    """The same for rarer words. One that is no word, as a name with a stray neighbour, has none."""
    return _numbered(root, "entries")


def term_tags(root: Path) -> dict[str, list[str]]:
    """The same for the terms whose lists suggest a wrong tag."""
    return _numbered(root, "term-tags")


@cache
def _numbered(root: Path, folder: str) -> dict[str, list[str]]:
    """A file is named after a lexicon. Each row is the number of an entry there, and its tags."""
    found = {}
    for path in sorted((GOLD / folder).iterdir()):
        words = sources.listed(root, f"lexicons/{path.name}")
        for number, *tags in map(str.split, filter(None, sources.lines(path))):
            found[words[int(number) - 1]] = tags
    return found


def agreement(first: list[Labelled], second: list[Labelled]) -> str:
    """How far two labellings of the same sentences agree."""
    scorer = Scorer()
    for one, other in zip(first, second, strict=True):
        scorer.add(Sentence(one.words, one.tags), Sentence(other.words, other.tags))
    scores, names = scorer.scores(), [_name_spans(first), _name_spans(second)]
    return (
        f"{scores['words']:,} words, F1 {scores['f1']:.1f}, "
        f"crossing errors {scores['crossing_errors']:.1f}, "
        f"tags of the words cut alike {100 * scores['joint_f1'] / scores['f1']:.1f}%, "
        f"F1 on {len(names[0])} names of several words "
        f"{200 * len(names[0] & names[1]) / sum(map(len, names)):.0f}"
    )


def _name_spans(labelled: list[Labelled]) -> set[tuple[int, int, int, str]]:
    spans = set()
    for number, (words, _, names) in enumerate(labelled):
        starts = [0, *accumulate(map(len, words))]
        spans |= {(number, starts[first], starts[end], kind) for first, end, kind in names}
    return spans


def labelled_twice(root: Path) -> tuple[list[Labelled], list[Labelled]]:
    """The sample in `second/` was labelled again, without sight of the first labels."""
    first = {sentence.text: sentence for sentence in sentences(root)}
    again = [s for path in sorted(GOLD.glob("second/*.tsv")) for s in on_shared_text(root, path)]
    again = [sentence for sentence in again if sentence.text in first]
    return [first[sentence.text] for sentence in again], again
