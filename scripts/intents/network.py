"""MiniLM in torch, made from the downloaded file, with the parts that we train."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from voicecaller.language.inference.encoder import NAMES, NUMBERS, OWN_PIECES, Cutter
from voicecaller.language.inference.model import ROLES
from voicecaller.language.inference.sentence import ANY_PLAYER, ANY_TOKEN

WIDTH = 384

_RANK = 32
_LAYERS = 6
_HEADS = 12
_CLOSING = 102
_EMBEDDINGS = "embeddings.{}_embeddings.weight"
_ZERO = 128
# Without its own instructions, bfloat16 is many times slower.
_FLOAT = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


class Published:
    """The downloaded network's weights, and where in its file each one lies."""

    def __init__(self, file: Path) -> None:
        self._bytes = file.read_bytes()
        self.checksum = hashlib.sha256(self._bytes).hexdigest()
        graph = onnx.load_from_string(self._bytes).graph
        self.arrays = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
        self.matrices = {
            re.sub(r"/MatMul.*", "", node.name)[1:].replace("/", "."): node.input[1].removesuffix(
                "_quantized"
            )
            for node in graph.node
            if node.op_type == "MatMulInteger"
        }

    def floats(self, name: str) -> Tensor:
        if name in self.arrays:
            return torch.tensor(self.arrays[name])
        steps = self.arrays[f"{name}_quantized"].astype(np.float32)
        return torch.tensor((steps - self.arrays[f"{name}_zero_point"]) * self.scale(name))

    def scale(self, name: str) -> Any:
        return self.arrays[f"{name}_scale"]

    def offset(self, name: str) -> int:
        return self._bytes.index(self.arrays[name].tobytes())


class Corrected(nn.Module):
    """A frozen linear layer, plus a correction of low rank."""

    def __init__(self, published: Published, name: str) -> None:
        super().__init__()
        self.name, self.matrix = name, published.matrices[name]
        self.frozen = published.floats(self.matrix).T.contiguous().to(_FLOAT)
        outputs, inputs = self.frozen.shape
        self.bias = nn.Parameter(published.floats(f"{name}.bias"))
        self.down = nn.Parameter(torch.randn(inputs, _RANK) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(_RANK, outputs))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.linear(rows, self.frozen, self.bias).addmm_(
            rows @ self.down, self.up.to(_FLOAT)
        )


class Norm(nn.Module):
    def __init__(self, published: Published, name: str) -> None:
        super().__init__()
        self.name = f"{name}.LayerNorm"
        self.weight = nn.Parameter(published.floats(f"{self.name}.weight"))
        self.bias = nn.Parameter(published.floats(f"{self.name}.bias"))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.layer_norm(rows, (WIDTH,), self.weight, self.bias, 1e-12)


class Layer(nn.Module):
    def __init__(self, published: Published, name: str) -> None:
        super().__init__()
        self.asking = nn.ModuleList(
            Corrected(published, f"{name}.attention.self.{part}")
            for part in ("query", "key", "value")
        )
        self.attended = Corrected(published, f"{name}.attention.output.dense")
        self.attended_norm = Norm(published, f"{name}.attention.output")
        self.widened = Corrected(published, f"{name}.intermediate.dense")
        self.narrowed = Corrected(published, f"{name}.output.dense")
        self.narrowed_norm = Norm(published, f"{name}.output")

    def forward(self, rows: Tensor, barriers: Tensor) -> Tensor:
        query, key, value = (
            part(rows).view(len(barriers), -1, _HEADS, WIDTH // _HEADS).transpose(1, 2)
            for part in self.asking
        )
        # Torch's own attention is ten times slower to train on a processor.
        shares = barriers.add(query @ key.mT, alpha=query.shape[-1] ** -0.5).softmax(-1)
        heard = (shares @ value).transpose(1, 2).reshape(-1, WIDTH)
        rows = self.attended_norm(rows + self.attended(heard))
        return self.narrowed_norm(rows + self.narrowed(functional.gelu(self.widened(rows))))


class Network(nn.Module):
    def __init__(self, published: Published, cutter: Cutter, labels: Sequence[str]) -> None:
        super().__init__()
        self._published, self._labels = published, labels
        self._pieces, self._positions, kinds = (
            published.floats(_EMBEDDINGS.format(kind))
            for kind in ("word", "position", "token_type")
        )
        like = {mask: cutter.pieces_of(mask)[0] for mask in (ANY_PLAYER, ANY_TOKEN)}
        like |= dict.fromkeys((NUMBERS, NAMES), _CLOSING)
        own = [like.get(each) or cutter.pieces_of(each)[0] for each in OWN_PIECES]
        self.own_pieces = nn.Parameter(self._pieces[[0, *own]])
        self.capitals = nn.Parameter(kinds[[0, 0]])
        self.norm = Norm(published, "embeddings")
        self.layers = nn.ModuleList(
            Layer(published, f"encoder.layer.{number}") for number in range(_LAYERS)
        )
        sizes = {"labels": len(labels), "roles": len(ROLES), "edges": 2, "weight": 1}
        self.heads = nn.ModuleDict({head: nn.Linear(WIDTH, size) for head, size in sizes.items()})

    def forward(self, ids: Tensor, capitals: Tensor, positions: Tensor) -> Tensor:
        """A vector for each piece. A row holds several sentences, each from position 0."""
        sentences = (positions == 0).cumsum(1)[:, None]
        barriers = torch.where(sentences[..., None] == sentences[:, :, None], 0, -1e4).to(_FLOAT)
        is_own = ids < len(self.own_pieces)
        own = functional.embedding(ids * is_own, self.own_pieces)
        rows = torch.where(is_own[..., None], own, self._pieces[ids])
        rows = rows + functional.embedding(capitals, self.capitals) + self._positions[positions]
        rows = self.norm(rows).view(-1, WIDTH).to(_FLOAT)
        with torch.autocast("cpu", torch.bfloat16, enabled=_FLOAT is torch.bfloat16):
            for layer in self.layers:
                rows = layer(rows, barriers)
        return rows.float()

    @torch.no_grad()
    def resume(self, stored: Mapping[str, Any]) -> None:
        """The reverse of `stored`. A label that is new since then starts afresh."""
        published = self._published

        def array(part: str, name: str) -> Tensor:
            return torch.tensor(stored[f"{part}_{published.offset(name)}"]).float()

        for kind, rows in {"word": self.own_pieces, "token_type": self.capitals}.items():
            name = _EMBEDDINGS.format(kind)
            rows.copy_((array("bytes", f"{name}_quantized") - _ZERO) * float(published.scale(name)))
        for module in self.modules():
            if isinstance(module, Norm):
                module.weight.copy_(array("bytes", f"{module.name}.weight"))
            if isinstance(module, Norm | Corrected):
                module.bias.copy_(array("bytes", f"{module.name}.bias"))
            if isinstance(module, Corrected):
                name, scale = f"{module.matrix}_quantized", published.scale(module.matrix)
                module.down.copy_(array("down", name))
                module.up.copy_(array("up", name) * torch.tensor(scale))
        before = stored["labels"].tolist()
        kept = [label for label in self._labels if label in before]
        moves = {"labels": (list(map(self._labels.index, kept)), list(map(before.index, kept)))}
        for name, head in self.heads.items():
            ours, theirs = moves.get(name, (..., ...))
            head.weight[ours] = torch.tensor(stored[f"to_{name}"]).T[theirs]
            head.bias[ours] = torch.tensor(stored[f"{name}_bias"])[theirs]

    @torch.no_grad()
    def stored(self) -> dict[str, Any]:
        """As `IntentModel` takes it."""
        published = self._published
        replaced, corrected = {}, {}
        for kind, rows in {"word": self.own_pieces, "token_type": self.capitals}.items():
            name = _EMBEDDINGS.format(kind)
            steps = (rows.numpy() / published.scale(name) + _ZERO).round().clip(0, 255)
            replaced[published.offset(f"{name}_quantized")] = steps.astype(np.uint8)
        for module in self.modules():
            if isinstance(module, Norm):
                replaced[published.offset(f"{module.name}.weight")] = module.weight.numpy()
            if isinstance(module, Norm | Corrected):
                replaced[published.offset(f"{module.name}.bias")] = module.bias.numpy()
            if isinstance(module, Corrected):
                up = module.up.numpy() / published.scale(module.matrix)
                corrected[published.offset(f"{module.matrix}_quantized")] = module.down.numpy(), up
        return {
            "checksum": published.checksum,
            "replaced": list(replaced),
            "corrected": list(corrected),
            **{f"bytes_{offset}": values for offset, values in replaced.items()},
            **{f"down_{at}": down.astype(np.float16) for at, (down, _) in corrected.items()},
            **{f"up_{at}": up.astype(np.float16) for at, (_, up) in corrected.items()},
            **{f"to_{name}": head.weight.T.numpy() for name, head in self.heads.items()},
            **{f"{name}_bias": head.bias.numpy() for name, head in self.heads.items()},
        }
