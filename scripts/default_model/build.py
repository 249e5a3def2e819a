"""Build models/default.seg from the committed labels and the text that they belong to.

    python scripts/default_model/build.py CORPORA

CORPORA is the folder that corpora/README.md describes. The model learns from CORPORA/open alone;
the rest is read only to keep its sentences out.
"""

from pathlib import Path

import click

import gold
import material
import overlap
import sources
import student
import treebanks
from segmenter import Model
from segmenter.analysis.evaluation import word_f1
from segmenter.files.corpus_formats import Sentence

SOURCES = (
    "treebanks: GCDT, UD Chinese GSDSimp, Universal NER",
    "lexicons: jieba's dictionary, CC-CEDICT, THUOCL, lists of names and places",
    "open raw text and our own sentences, model-labelled; the teachers use bert-base-chinese",
)


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, path_type=Path), envvar="SEG_CORPORA")
@click.option("-o", "--output", type=Path, default=sources.MODELS / "default.seg")
def main(corpora: Path, output: Path) -> None:
    root = corpora / "open"
    gathered = material.gather(root, overlap.Filter.of(corpora))
    model = student.train(gathered, *material.augmented(root, gathered))
    dev = {
        "word F1 on a tenth of the model-labelled sentences": filter(
            gold.is_dev, gold.sentences(root)
        ),
        "word F1 on GCDT's dev file": treebanks.words(root, "gcdt-dev"),
    }
    scores = tuple((n, word_f1(model, [Sentence(s.words) for s in d])) for n, d in dev.items())
    about = model.about._replace(scores=scores, licence="CC BY-SA 4.0", sources=SOURCES)
    Model(about, model.parts).save(output)
    click.echo(f"Wrote {output}: {dict(scores)}")


if __name__ == "__main__":
    main()
