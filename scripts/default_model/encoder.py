"""BERT's vectors for each character, worked out once and kept on disk.

BERT is not fine-tuned, so its one slow pass over the text serves every later teacher.
"""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from segmenter.text.characters import variants

BERT = "google-bert/bert-base-chinese"
LAYERS = 6
WIDTH = 768
SCALE = 30  # a vector is stored in bytes, as this many times its value
SHARD = 2000  # texts; an interrupted run loses at most one shard
CALIBRATION = [
    "他推开门，看见院子里的桂花已经落了一地，便问：“昨晚下雨了吗？”",
    "2019年3月，该公司在上海成立了研发中心，主要生产A型电池和传感器。",
    "患者三天前出现发热、咳嗽，口服布洛芬后体温恢复正常，未见皮疹。",
    "这家店的牛肉面真不错！就是排队太久了，下次还是点外卖吧，哈哈。",
]


def batches_by_length(sizes: list[int], characters: int) -> Iterator[list[int]]:
    """Texts of like length share a batch, so little work goes into padding."""
    order = sorted(range(len(sizes)), key=lambda k: -sizes[k])
    start = 0
    while start < len(order):
        count = max(characters // (sizes[order[start]] + 2), 1)
        yield order[start : start + count]
        start += count


class Smoothed(torch.nn.Module):
    """The same layer, with its few huge inputs scaled down so that the rest survive rounding."""

    def __init__(self, layer: torch.nn.Linear, peaks: torch.Tensor) -> None:
        super().__init__()
        factors = (peaks / peaks.quantile(0.8)).clamp(min=1) ** 0.8
        layer.weight.data *= factors
        self.layer, self.shrink = layer, 1 / factors

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.layer(inputs * self.shrink)


class Encoder:
    def __init__(self) -> None:
        from transformers import AutoModel, AutoTokenizer

        vocabulary = AutoTokenizer.from_pretrained(BERT).get_vocab()
        self.first, self.last = vocabulary["[CLS]"], vocabulary["[SEP]"]
        # BERT's vocabulary lacks capitals, curly quotes and dashes.
        spelled = dict(zip("“”‘’—…", "\"\"''-.", strict=True))
        self.ids = np.full(0x110000, vocabulary["[UNK]"])
        for code in range(0x10000):
            folded = chr(variants().get(code, code)).lower()
            self.ids[code] = vocabulary.get(spelled.get(folded, folded), self.ids[code])
        bert = AutoModel.from_pretrained(BERT, add_pooling_layer=False, num_hidden_layers=LAYERS)
        self.bert = bert.eval()
        self._quantise()

    def _quantise(self) -> None:
        """Multiply in bytes, which is nearly twice as fast on a CPU."""
        layers = {n: m for n, m in self.bert.named_modules() if isinstance(m, torch.nn.Linear)}
        peaks = {}
        hooks = [
            layer.register_forward_pre_hook(lambda m, x: peaks.update({m: x[0].abs().amax((0, 1))}))
            for layer in layers.values()
        ]
        self(CALIBRATION)
        for hook, (name, layer) in zip(hooks, layers.items(), strict=True):
            hook.remove()
            self.bert.set_submodule(name, Smoothed(layer, peaks[layer]))
        in_bytes = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
        self.bert = torch.ao.quantization.quantize_dynamic(self.bert, in_bytes)

    @torch.inference_mode()
    def __call__(self, texts: list[str]) -> NDArray[np.int8]:
        """One row for each character of each text."""
        vectors = {}
        for batch in batches_by_length(list(map(len, texts)), 512):
            ids = np.zeros((len(batch), len(texts[batch[0]]) + 2), np.int64)
            for row, k in zip(ids, batch, strict=True):
                inside = self.ids[list(map(ord, texts[k]))]
                row[: len(inside) + 2] = [self.first, *inside, self.last]
            tokens = torch.from_numpy(ids)
            hidden = self.bert(tokens, attention_mask=tokens > 0).last_hidden_state
            scaled = (hidden * SCALE).round().clamp(-127, 127).to(torch.int8).numpy()
            for rows, k in zip(scaled, batch, strict=True):
                vectors[k] = rows[1 : len(texts[k]) + 1]
        return np.concatenate([vectors[k] for k in range(len(texts))])


def stored(folder: Path) -> dict[str, NDArray[np.int8]]:
    """The vectors of every text encoded so far."""
    found = {}
    for index in sorted(folder.glob("*.txt")):
        rows, start = np.asarray(np.load(index.with_suffix(".npy"), mmap_mode="r")), 0
        for text in index.read_text(encoding="utf-8").split():
            found[text] = rows[start : start + len(text)]
            start += len(text)
    return found


def encode(texts: Iterable[str], folder: Path) -> None:
    """Store the vectors of those texts that lack them. A text has no whitespace."""
    folder.mkdir(parents=True, exist_ok=True)
    done = stored(folder)
    if not (waiting := [text for text in dict.fromkeys(texts) if text not in done]):
        return
    encoder = Encoder()
    for start in range(0, len(waiting), SHARD):
        shard = waiting[start : start + SHARD]
        index = "\n".join(shard).encode()
        path = folder / hashlib.sha256(index).hexdigest()[:16]
        np.save(path.with_suffix(".npy"), encoder(shard))
        path.write_bytes(index)
        path.replace(path.with_suffix(".txt"))
