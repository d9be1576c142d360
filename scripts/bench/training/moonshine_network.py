"""Moonshine's encoder in PyTorch, with low-rank corrections and a head that can be trained."""

import hashlib
from pathlib import Path

import numpy as np
import onnx
import torch
from torch.nn import Linear, Parameter, ParameterList, functional

from voicecaller.hearing.phones import PHONES
from voicecaller.hearing.verify.moonshine import DETECTED, HEAD_REACH

_RANK = 48
_HEADS = 8
_HEAD_WIDTH = 256
_STRIDES = (64, 3, 2)


class MoonshineNetwork(torch.nn.Module):
    """The twin of voicecaller.hearing.verify.moonshine, built from the same quantised ONNX file."""

    def __init__(self, file: bytes) -> None:
        super().__init__()
        graph = onnx.load_from_string(file).graph
        stored = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
        self._file = file
        self._given = {name: torch.tensor(v).float() for name, v in stored.items()}
        self._gain, self._shift = (
            self._given[next(i for i in node.input if i in stored)]
            for name in ("/groupnorm/Mul", "/groupnorm/Add")
            for node in graph.node
            if node.name == name
        )
        names = {
            ".".join(node.name.split("/")[1:-1]): node.input[1].removesuffix("_quantized")
            for node in graph.node
            if node.op_type == "MatMulInteger"
        }
        self._filters = [self._dequantised(f"conv{n}.weight") for n in (1, 2, 3)]
        self._order = {name: at for at, name in enumerate(names)}
        self._quantised = [stored[f"{name}_quantized"] for name in names.values()]
        self._steps = [float(stored[f"{name}_scale"].item()) for name in names.values()]
        self._weights = [self._dequantised(name).bfloat16() for name in names.values()]
        self._spreads = [float(weights.std()) for weights in self._weights]
        shapes = [weights.shape for weights in self._weights]
        self.left = ParameterList(Parameter(torch.zeros(rows, _RANK)) for rows, _ in shapes)
        self.right = ParameterList(torch.randn(_RANK, size) / _RANK**0.5 for _, size in shapes)
        width = len(self._gain)
        self.head = torch.nn.ModuleDict(
            {
                "hidden": Linear((2 * HEAD_REACH + 1) * width, _HEAD_WIDTH),
                "phones": Linear(_HEAD_WIDTH, len(PHONES) + 1),
                "shouts": Linear(2 * _HEAD_WIDTH, len(DETECTED) + 1),
            }
        )
        self.timing = Linear(_HEAD_WIDTH, len(PHONES) + 1)
        """Names the phone that is sounding. It serves only to make training quicker."""

    def forward(self, sound: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Logits: of the phone that begins in each frame, of the one sounding, and of a shout."""
        around = functional.pad(self._encode(sound), (0, 0, HEAD_REACH, HEAD_REACH))
        hidden = self.head["hidden"](around.unfold(1, 2 * HEAD_REACH + 1, 1).flatten(2)).relu()
        pooled = torch.cat([hidden.mean(1), hidden.amax(1)], -1)
        return self.head["phones"](hidden), self.timing(hidden), self.head["shouts"](pooled)

    @torch.autocast(torch.get_default_device().type, torch.bfloat16)
    def _encode(self, sound: torch.Tensor) -> torch.Tensor:
        def dense(name: str, x: torch.Tensor) -> torch.Tensor:
            at, x = self._order[name], x.bfloat16()
            given = functional.linear(x, self._weights[at].T, self._given.get(f"{name}.bias"))
            return given + x @ (self.left[at] * self._spreads[at]) @ self.right[at]

        def norm(name: str, x: torch.Tensor) -> torch.Tensor:
            return functional.layer_norm(x, x.shape[-1:], self._given[f"{name}.weight"])

        x = functional.conv1d(sound[:, None], self._filters[0], None, _STRIDES[0]).tanh()
        x = functional.group_norm(x, 1, self._gain[:, 0], self._shift[:, 0])
        for n in (1, 2):
            bias = self._given[f"conv{n + 1}.bias"]
            x = functional.gelu(functional.conv1d(x, self._filters[n], bias, _STRIDES[n]))
        x = x.mT.contiguous().float()
        angles = torch.arange(x.shape[1])[:, None] * self._given["/rotary_emb/Cast_1_output_0"][0].T
        turns = torch.polar(torch.ones_like(angles), angles)
        for layer in (f"layers.{n}" for n in range(len(self._order) // 6)):
            seen = norm(f"{layer}.input_layernorm", x)
            q, k, v = (
                dense(f"{layer}.self_attn.{part}_proj", seen)
                .unflatten(2, (_HEADS, -1))
                .swapdims(1, 2)
                for part in "qkv"
            )
            # Written out, as PyTorch's own attention is slow in bfloat16 on a CPU.
            likeness = _turned(q, turns) @ _turned(k, turns).mT / q.shape[-1] ** 0.5
            mixed = likeness.softmax(-1, torch.float32) @ v
            x = x + dense(f"{layer}.self_attn.dense", mixed.swapdims(1, 2).flatten(2))
            inner = dense(f"{layer}.mlp.fc1", norm(f"{layer}.post_attention_layernorm", x))
            x = x + dense(f"{layer}.mlp.fc2", functional.gelu(inner))
        return norm("layer_norm", x)

    def save(self, path: Path) -> None:
        """Each correction is kept as two matrices of bytes, with where in the file it belongs."""
        arrays = {name: w.half().cpu().numpy() for name, w in self.head.state_dict().items()}
        scales = []
        for at, factors in enumerate(zip(self.left, self.right, strict=True)):
            units = [float(factor.detach().abs().max()) / 127 or 1.0 for factor in factors]
            for side, factor, unit in zip(("left", "right"), factors, units, strict=True):
                arrays[f"{side}{at}"] = (factor.detach() / unit).round().char().cpu().numpy()
            scales.append(units[0] * units[1] * self._spreads[at] / self._steps[at])
        np.savez_compressed(
            path,
            fits=hashlib.sha256(self._file).hexdigest(),
            offsets=[self._file.index(each.tobytes()) for each in self._quantised],
            scales=np.array(scales, np.float32),
            **arrays,
        )

    def _dequantised(self, name: str) -> torch.Tensor:
        values, step, zero = (
            self._given[f"{name}_{p}"] for p in ("quantized", "scale", "zero_point")
        )
        return values * step + zero if name.startswith("conv") else (values - zero) * step


def _turned(x: torch.Tensor, turns: torch.Tensor) -> torch.Tensor:
    """Rotary positions, on the first pairs of each head's dimensions."""
    size = 2 * turns.shape[1]
    pairs = torch.view_as_complex(x[..., :size].float().unflatten(-1, (-1, 2)).contiguous())
    return torch.cat([torch.view_as_real(pairs * turns).flatten(-2).to(x), x[..., size:]], -1)
