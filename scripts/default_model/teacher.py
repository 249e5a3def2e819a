"""The teacher: a small LSTM that reads BERT's vectors and the word lists' evidence."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

import encoder
import evidence
import gold
import sources
from labels import NAME_KINDS, Labelled, Name
from standard import TAGS

IGNORED = -100
HIDDEN = 160
BATCH = 600  # characters
# Each standard has its own heads, so the treebanks help without blurring the guideline's.
NAME_LABELS = 4 * (1 + len(NAME_KINDS))
HEADS = {"words": 4, "tags": len(TAGS), "names": NAME_LABELS}
HEADS |= {
    "gcdt_words": 4,
    "gcdt_tags": 40,
    "gsd_words": 4,
    "gsd_tags": 17,
    "gsd_names": NAME_LABELS,
}
UNSETTLED = 0.05
_EVEN = np.ones(len(TAGS))

Vectors = dict[str, NDArray[np.int8]]


class Example(NamedTuple):
    text: str
    targets: dict[str, list[int]]


def _places(size: int) -> list[int]:
    """Bit 1 starts a span, and bit 0 ends it."""
    return [2 * (i == 0) + (i == size - 1) for i in range(size)]


def example(
    sentence: Labelled, standard: str = "", tags: list[str] = TAGS, has_names: bool = True
) -> Example:
    words = sentence.words
    targets = {"words": [place for word in words for place in _places(len(word))]}
    names = []
    if sentence.tags:
        pairs = zip(words, sentence.tags, strict=True)
        targets["tags"] = [tags.index(tag) for word, tag in pairs for _ in word]
        names = [Name(k, k + 1, tag) for k, tag in enumerate(sentence.tags) if tag in NAME_KINDS]
    if has_names:
        starts = np.cumsum([0, *map(len, words)])
        targets["names"] = marks = [0] * len(sentence.text)
        for first, end, kind in [*names, *sentence.names]:
            places = _places(starts[end] - starts[first])
            marks[starts[first] : starts[end]] = [
                4 * NAME_KINDS.index(kind) + 4 + p for p in places
            ]
    return Example(sentence.text, {standard + head: t for head, t in targets.items()})


class Teacher(nn.Module):
    def __init__(self, listed: evidence.Evidence, vectors: Vectors) -> None:
        super().__init__()
        self.listed, self.vectors = listed, vectors
        self.facts = nn.EmbeddingBag(evidence.FEATURES, 64, mode="sum")
        nn.init.normal_(self.facts.weight, std=0.03)
        self.inputs = nn.Linear(encoder.WIDTH + 64, 2 * HIDDEN)
        self.layers = nn.ModuleList(
            nn.LSTM(2 * HIDDEN, HIDDEN, batch_first=True, bidirectional=True) for _ in range(2)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(2 * HIDDEN) for _ in range(3))
        self.heads = nn.ModuleDict({name: nn.Linear(2 * HIDDEN, k) for name, k in HEADS.items()})

    def forward(self, texts: list[str]) -> dict[str, torch.Tensor]:
        """Each head's logits, (text, character, label)."""
        width = max(map(len, texts))
        padded = np.zeros((len(texts), width, encoder.WIDTH), np.float32)
        for row, text in zip(padded, texts, strict=True):
            row[: len(text)] = self.vectors[text]
        features, places = map(torch.from_numpy, self.listed(texts, width))
        facts = torch.zeros(len(texts) * width, 64).index_add(0, places, self.facts(features))
        parts = [torch.from_numpy(padded) / encoder.SCALE, facts.view(len(texts), width, -1)]
        hidden = self.norms[0](self.inputs(self._dropped(torch.cat(parts, -1))))
        for layer, norm in zip(self.layers, self.norms[1:], strict=True):
            hidden = norm(hidden + 2 * layer(self._dropped(hidden))[0])
        hidden = self._dropped(hidden)
        logits = {name: head(hidden) for name, head in self.heads.items()}
        # These standards are close, so our heads learn only how they differ.
        logits["words"] = logits["words"] + logits["gcdt_words"]
        logits["names"] = logits["names"] + logits["gsd_names"] / 2
        return logits

    def _dropped(self, values: torch.Tensor) -> torch.Tensor:
        """One mask serves a whole text, which is cheap to draw."""
        mask = nn.functional.dropout(torch.ones_like(values[:, :1]), 0.2, self.training)
        return values * mask

    def learn(self, epochs: list[list[Example]], rate: float) -> None:
        shuffler, batches = random.Random(0), []
        for examples in epochs:
            examples = shuffler.sample(examples, len(examples))
            found = list(encoder.batches_by_length([len(e.text) for e in examples], BATCH))
            batches += [[examples[k] for k in b] for b in shuffler.sample(found, len(found))]
        optimizer = torch.optim.AdamW(self.parameters(), rate, weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer,
            rate,
            len(batches),
            pct_start=0.05,
            anneal_strategy="linear",
            cycle_momentum=False,
        )
        self.train()
        for batch in batches:
            loss = torch.zeros(())
            for name, logits in self([item.text for item in batch]).items():
                targets = np.full(logits.shape[:2], IGNORED)
                for row, item in zip(targets, batch, strict=True):
                    row[: len(item.text)] = item.targets.get(name, IGNORED)
                loss += nn.functional.cross_entropy(
                    logits.flatten(0, 1), torch.from_numpy(targets).flatten(), reduction="sum"
                )
            (loss / BATCH).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()

    @torch.inference_mode()
    def label(self, pieces: list[str]) -> Iterator[tuple[int, Labelled]]:
        """Each piece's number and its labels, in no order. Whitespace always ends a word."""
        texts = ["".join(piece.split()) for piece in pieces]
        self.eval()
        for batch in encoder.batches_by_length(list(map(len, texts)), 2048):
            logits = self([texts[k] for k in batch])
            heads = [logits[name].softmax(-1).numpy() for name in ("words", "tags", "names")]
            for k, *rows in zip(batch, *heads, strict=True):
                yield k, _decoded(pieces[k].split(), *(row[: len(texts[k])] for row in rows))


@cache
def _odds() -> dict[str, NDArray[np.float64]]:
    """A common word takes a tag outside its settled ones only if the teacher insists."""
    allowed = gold.allowed_tags()
    return {word: np.where(np.isin(TAGS, tags), 1, UNSETTLED) for word, tags in allowed.items()}


def _cut_after(places: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Both neighbours of a gap vote on it."""
    return np.append(places[:-1, 1::2].sum(1) + places[1:, 2:].sum(1) > 1, True)


def _decoded(
    runs: list[str],
    words: NDArray[np.float32],
    tags: NDArray[np.float32],
    names: NDArray[np.float32],
) -> Labelled:
    text, cuts = "".join(runs), _cut_after(words)
    cuts[np.cumsum(list(map(len, runs))) - 1] = True
    edges = np.append(0, np.flatnonzero(cuts) + 1)
    split = [text[start:end] for start, end in pairwise(edges.tolist())]
    odds = [_odds().get(sources.simplified(word), _EVEN) for word in split]
    best = (np.add.reduceat(tags, edges[:-1]) * odds).argmax(1)

    names = names.reshape(len(text), -1, 4)
    places = names[:, 1:].sum(1)
    places[:, 3] += names[:, 0].sum(1)  # outside a name, a character stands alone
    spans = pairwise([0, *(np.flatnonzero(_cut_after(places)[edges[1:] - 1]) + 1).tolist()])
    found = [
        Name(first, end, NAME_KINDS[names[edges[first] : edges[end], 1:].sum((0, 2)).argmax()])
        for first, end in spans
        if end - first > 1
    ]
    return Labelled(split, [TAGS[k] for k in best.tolist()], tuple(found))
