"""Fine-tune BERT on the treebanks, and label the raw text and the lexicons with it.

Each character gets one byte, so the labels hold none of the text:
bit 0 says that a word ends here by GCDT's standard, bit 1 the same by GSD's finer one,
and the rest is the Universal POS tag of the GSD word.
"""

import json
import lzma
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

import sources
from segmenter.text.characters import variants

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
EPOCHS = 3
BATCH = 32
IGNORED = -100
# Each standard has its own head, so the other treebanks help without blurring GCDT's words.
HEADS = {"gcdt": 4, "gsd": 4, "hk": 4, "gsd_tags": 16, "hk_tags": 16, "gcdt_tags": 40}
# GSDSimp's training tags were projected from an old release, which drew no line between
# these words' uses. They are learnt from the dev file alone.
STALE = {("的", "DEC"), ("之", "DEC"), ("的", "DEV"), ("地", "DEV"), ("是", "VC"), ("为", "VC")}


class Example(NamedTuple):
    text: str
    targets: dict[str, list[int]]


class Teacher(torch.nn.Module):
    def __init__(self, bert: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(bert, add_pooling_layer=False, dtype=torch.float32)
        width = self.encoder.config.hidden_size
        self.heads = torch.nn.ModuleDict({n: torch.nn.Linear(width, k) for n, k in HEADS.items()})
        vocabulary = AutoTokenizer.from_pretrained(bert).get_vocab()
        self.first, self.last = vocabulary["[CLS]"], vocabulary["[SEP]"]
        # BERT's vocabulary lacks capitals, curly quotes, dashes and spaces.
        spelled = dict(zip("“”‘’—… ", "\"\"''-.,", strict=True))
        self.ids = np.full(0x110000, vocabulary["[UNK]"])
        for code in range(0x10000):
            folded = chr(variants().get(code, code)).lower()
            self.ids[code] = vocabulary.get(spelled.get(folded, folded), self.ids[code])

    def forward(self, texts: list[str]) -> dict[str, torch.Tensor]:
        """Each head's logits, (text, character, label)."""
        ids = np.zeros((len(texts), max(map(len, texts)) + 2), np.int64)
        for row, text in zip(ids, texts, strict=True):
            codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
            row[0], row[1 : len(text) + 1], row[len(text) + 1] = (
                self.first,
                self.ids[codes],
                self.last,
            )
        tokens = torch.from_numpy(ids).to(DEVICE)
        with torch.autocast(DEVICE, torch.bfloat16):
            hidden = self.encoder(tokens, attention_mask=tokens > 0).last_hidden_state[:, 1:-1]
        hidden = torch.nn.functional.dropout(hidden.float(), 0.1, self.training)
        return {name: head(hidden) for name, head in self.heads.items()}


def example(words: list[sources.Word], standard: str, tags: list[int]) -> Example:
    sizes = [len(word.form) for word in words]
    boundaries = [2 * (i == 0) + (i == size - 1) for size in sizes for i in range(size)]
    spread = np.repeat(tags, sizes).tolist()
    text = "".join(word.form for word in words)[:500]
    return Example(text, {standard: boundaries[:500], f"{standard}_tags": spread[:500]})


def training_examples(root: Path) -> list[Example]:
    def upos(word: sources.Word, stale: bool = False) -> int:
        known = word.upos in sources.UPOS and not (stale and (word.form, word.xpos) in STALE)
        return sources.UPOS.index(word.upos) if known else IGNORED

    gcdt = sources.treebank(root, "gcdt-train")
    xpos = sorted({word.xpos for words in gcdt for word in words})
    today = sources.treebank(root, "gsdsimp-dev")[: -sources.HELD_OUT_GSD_SENTENCES]
    projected = sources.treebank(root, "gsdsimp-train")
    hong_kong = sources.treebank(root, "hk") + sources.treebank(root, "cfl")
    return [
        *(example(s, "gcdt", [xpos.index(w.xpos) for w in s]) for s in gcdt * 2),
        *(example(s, "gsd", [upos(w) for w in s]) for s in today * 3),
        *(example(s, "gsd", [upos(w, stale=True) for w in s]) for s in projected),
        *(example(s, "hk", [upos(w) for w in s]) for s in hong_kong),
    ]


def fine_tune(teacher: Teacher, examples: list[Example], seed: int) -> None:
    shuffler = random.Random(seed)
    steps = EPOCHS * -(-len(examples) // BATCH)
    groups = [
        {"params": teacher.encoder.parameters(), "lr": 5e-5},
        {"params": teacher.heads.parameters(), "lr": 1e-3},
    ]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
    teacher.train()
    for _ in range(EPOCHS):
        # Sentences of like length share a batch, so little work goes into padding.
        ordered = sorted(examples, key=lambda item: len(item.text) * shuffler.uniform(1, 1.25))
        batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        for batch in shuffler.sample(batches, len(batches)):
            loss = torch.zeros((), device=DEVICE)
            for name, logits in teacher([item.text for item in batch]).items():
                targets = np.full(logits.shape[:2], IGNORED)
                for row, item in zip(targets, batch, strict=True):
                    row[: len(item.text)] = item.targets.get(name, IGNORED)
                loss += torch.nn.functional.cross_entropy(
                    logits.transpose(1, 2), torch.from_numpy(targets).to(DEVICE), reduction="sum"
                )
            (loss / sum(len(item.text) for item in batch)).backward()
            torch.nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()


def batches_by_length(
    texts: list[str], characters: int = 32768 if DEVICE == "cuda" else 2048
) -> Iterator[list[int]]:
    order = sorted(range(len(texts)), key=lambda i: -len(texts[i]))
    start = 0
    while start < len(order):
        size = characters // (len(texts[order[start]]) + 2)
        yield order[start : start + size]
        start += size


@torch.inference_mode()
def label(teachers: list[Teacher], texts: list[str]) -> bytes:
    """The teachers' mean opinion, one byte for each character."""
    labels = [b""] * len(texts)
    for batch in batches_by_length(texts):
        outputs = [teacher.eval()([texts[i] for i in batch]) for teacher in teachers]
        mean = {n: torch.stack([o[n].softmax(-1) for o in outputs]).mean(0) for n in HEADS}
        packed = mean["gsd_tags"].argmax(-1) << 2
        for bit, standard in enumerate(["gcdt", "gsd"]):
            # Both neighbours of a gap vote on it.
            ends, starts = mean[standard][..., 1::2].sum(-1), mean[standard][..., 2:].sum(-1)
            packed |= (ends + starts.roll(-1, 1) > 1).long() << bit
        for i, row in zip(batch, packed.byte().cpu().numpy(), strict=True):
            row[len(texts[i]) - 1] |= 3
            labels[i] = row[: len(texts[i])].tobytes()
    return b"".join(labels)


def report(teachers: list[Teacher], root: Path) -> None:
    def spans(ends: np.ndarray) -> set[tuple[int, int]]:
        return set(zip([0, *ends[:-1].tolist()], ends.tolist(), strict=True))

    for bit, name, first in [
        (0, "gcdt-dev", 0),
        (1, "gsdsimp-dev", -sources.HELD_OUT_GSD_SENTENCES),
    ]:
        sentences = sources.treebank(root, name)[first:]
        texts = ["".join(word.form for word in words) for words in sentences]
        labels = np.frombuffer(label(teachers, texts), np.uint8)
        words = [word for sentence in sentences for word in sentence]
        ends = np.cumsum([len(word.form) for word in words])
        gold, found = spans(ends), spans(np.flatnonzero(labels >> bit & 1) + 1)
        line = f"{name}: F1 {200 * len(gold & found) / (len(gold) + len(found)):.2f}"
        if bit:
            tags = np.array(sources.UPOS)[labels[ends - 1] >> 2]
            line += f", UPOS {100 * np.mean(tags == [word.upos for word in words]):.2f}"
        click.echo(line)


def run(
    root: Path, waiting: list[str], index_path: Path, work: Path, bert: str, seeds: int
) -> None:
    """Label the waiting files, and note each in the index. Fine-tuned teachers stay in `work`."""
    labels = index_path.parent
    index = json.loads(index_path.read_text()) if index_path.exists() else {}
    for folder in (labels, work):
        folder.mkdir(parents=True, exist_ok=True)
    teachers = []
    for seed in range(seeds):
        torch.manual_seed(seed)
        teacher, saved = Teacher(bert).to(DEVICE), work / f"teacher-{seed}.pt"
        if not saved.exists():
            fine_tune(teacher, training_examples(root), seed)
            torch.save(teacher.state_dict(), saved.with_suffix(".part"))
            saved.with_suffix(".part").replace(saved)
        teacher.load_state_dict(torch.load(saved, map_location=DEVICE))
        teacher.encoder.bfloat16()
        teachers.append(teacher)
        report(teachers, root)
    for name in waiting:
        packed = lzma.compress(label(teachers, sources.texts(root, name)))
        (labels / f"{Path(name).stem}.xz").write_bytes(packed)
        index[name] = sources.checksum(root / name)
        index_path.write_text(json.dumps(index, indent=1) + "\n")
        click.echo(f"labelled {name}")
