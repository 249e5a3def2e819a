"""Train the teacher, and write its labels to models/labels/tagged.

    python scripts/default_model/teach.py CORPORA [--more CHARACTERS]

It labels again the text that has labels now. BERT's vectors stay in build/vectors, so a run
that is stopped goes on from there.
"""

from pathlib import Path

import click
import torch

import choosing
import encoder
import gold
import labels
import overlap
import sources
import treebanks
from evidence import Evidence
from lessons import Lessons
from teacher import Teacher


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, path_type=Path), envvar="SEG_CORPORA")
@click.option("--more", default=0, help="Characters of text to choose and label as well.")
@click.option("--vectors", "folder", type=Path, default=sources.REPOSITORY / "build" / "vectors")
def main(corpora: Path, more: int, folder: Path) -> None:
    root, leaks = corpora / "open", overlap.Filter.of(corpora)
    labels.verify(root)
    files = sources.running_text(root) + sources.TERM_LISTS
    sentences = [s for name in files for s in labels.read(root, labels.TAGGED, name)]
    sentences += treebanks.words(root, "gcdt-train") + treebanks.words(root, "gsdsimp-train")
    read = gold.sentences(root)
    texts = [sentence.text for sentence in read + sentences] + choosing.terms(root)
    texts += map(sources.unspaced, choosing.sentences(root, more, sentences) if more else [])
    encoder.encode(texts, folder)

    vectors = encoder.stored(folder)
    torch.manual_seed(0)
    teacher = Teacher(Evidence(root), vectors)
    Lessons(root, leaks, vectors).teach(teacher)
    dev = list(filter(gold.is_dev, read))
    found = [sentence for _, sentence in sorted(teacher.label([s.text for s in dev]))]
    click.echo(f"The teacher on the dev tenth: {gold.agreement(dev, found)}")
    click.echo(f"Two labellings of one sample: {gold.agreement(*gold.labelled_twice(root))}")
    for name in files:
        pieces = dict.fromkeys(sources.pieces(root, name))
        chosen = [piece for piece in pieces if sources.unspaced(piece) in vectors]
        labels.write(root, labels.TAGGED, name, (s for _, s in teacher.label(chosen)))


if __name__ == "__main__":
    main()
