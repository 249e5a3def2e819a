"""Build models/default.seg. A step whose result already exists is skipped.

    python scripts/default_model/build.py CORPORA

CORPORA is the folder that corpora/README.md describes. With the committed labels only the
student is trained, from CORPORA/open alone. Empty models/labels to run the teacher again.
"""

import json
from pathlib import Path

import click
from segmenter.evaluation import tag_accuracy, word_f1

import overlap
import sources
import student
from segmenter import Model, read_corpus
from segmenter.training.perceptron import ABOUT

REPOSITORY = Path(__file__).parent.parent.parent
LABELS = REPOSITORY / "models" / "labels"
BERT = "google-bert/bert-base-chinese"
SOURCES = [
    "treebanks: GCDT, UD Chinese GSDSimp, HK and CFL",
    "lexicons: jieba's dictionary, CC-CEDICT",
    f"open raw text, model-labelled by {BERT} after fine-tuning on the treebanks",
]


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, path_type=Path), envvar="SEG_CORPORA")
@click.option("--teachers", default=1, help="How many to fine-tune, and average.")
@click.option("-o", "--output", type=Path, default=REPOSITORY / "models" / "default.seg")
def main(corpora: Path, teachers: int, output: Path) -> None:
    root, index = corpora / "open", LABELS / "checksums.json"
    done = json.loads(index.read_text()) if index.exists() else {}
    if waiting := [name for name in sources.files_to_label(root) if name not in done]:
        import teacher

        teacher.run(root, waiting, index, REPOSITORY / "build" / "teacher", BERT, teachers)
    if not (LABELS / "overlap.json").exists():
        overlap.run(corpora, LABELS)

    material = student.gather(root, LABELS)
    sentences, invented = student.augmented(root, material)
    sizes, words = student.train_words(sentences, invented, material.lexicon)
    names, tags = student.train_tags(sentences, material)
    about = ABOUT | names | {"corpus": sizes, "licence": "CC BY-SA 4.0", "sources": SOURCES}
    model = Model(about, {"words": words, "tags": tags})

    gcdt = list(read_corpus(root / "treebanks/gcdt-dev.conllu"))
    gsd = list(read_corpus(root / "treebanks/gsdsimp-dev.conllu"))
    scores = {
        "word F1 on GCDT's dev file": word_f1(model, gcdt),
        "tag accuracy on the held-out end of GSDSimp's dev file": round(
            tag_accuracy(model, gsd[-sources.HELD_OUT_GSD_SENTENCES :]), 3
        ),
    }
    Model(about | {"scores": scores}, model.parts).save(output)
    click.echo(f"Wrote {output}: {scores}")


if __name__ == "__main__":
    main()
