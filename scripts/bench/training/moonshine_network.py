"""Moonshine in PyTorch, with low-rank corrections and a head that can be trained."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch.nn import Linear, Parameter, ParameterList, ReLU, Sequential, functional

from voicecaller.hearing.phones import PHONES
from voicecaller.hearing.score.moonshine import HEAD_REACH

_ENCODER_RANK, _WRITER_RANK = 48, 16
_LAYERS = _HEADS = 8
_WIDTH, _HEAD_WIDTH = 416, 256
_STRIDES = (64, 3, 2)
_OPENING_BYTES = 32


class MoonshineNetwork(torch.nn.Module):
    """The twin of voicecaller.hearing.score.moonshine, built from the same quantised files."""

    def __init__(self, files: Sequence[Path]) -> None:
        super().__init__()
        self.encoder, self.writer = _Part(files[0], _ENCODER_RANK), _Part(files[2], _WRITER_RANK)
        self.head = Sequential(
            Linear((2 * HEAD_REACH + 1) * _WIDTH, _HEAD_WIDTH),
            ReLU(),
            Linear(_HEAD_WIDTH, len(PHONES) + 1),
        )
        self._attender = _Part(files[1], rank=0)
        self._filters = [self.encoder.weights(f"conv{n}.weight") for n in (1, 2, 3)]
        self._pieces = self.writer.weights("embed_tokens.weight")

    @torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_available())
    def forward(self, sound: torch.Tensor, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Logits: of the phone that begins in each frame, and of the piece after each of `ids`."""
        features = self._encode(sound)
        around = functional.pad(features, (0, 0, HEAD_REACH, HEAD_REACH))
        phones = self.head(around.unfold(1, 2 * HEAD_REACH + 1, 1).flatten(2))
        return phones.float(), self._write(features, ids).float()

    def _encode(self, sound: torch.Tensor) -> torch.Tensor:
        part = self.encoder
        x = functional.conv1d(sound[:, None], self._filters[0], None, _STRIDES[0]).tanh()
        gain, shift = (part.given[f"groupnorm.{step}"][:, 0] for step in ("Mul", "Add"))
        x = functional.group_norm(x, 1, gain, shift)
        for n in (1, 2):
            bias = part.given[f"conv{n + 1}.bias"]
            x = functional.gelu(functional.conv1d(x, self._filters[n], bias, _STRIDES[n]))
        x = x.mT.contiguous()
        for layer in (f"layers.{n}" for n in range(_LAYERS)):
            x = x + part.self_attention(layer, x, is_causal=False)
            inner = part.dense(
                f"{layer}.mlp.fc1", part.norm(f"{layer}.post_attention_layernorm", x)
            )
            x = x + part.dense(f"{layer}.mlp.fc2", functional.gelu(inner))
        return part.norm("layer_norm", x)

    def _write(self, features: torch.Tensor, ids: torch.Tensor) -> torch.Tensor:
        part, x = self.writer, self._pieces[ids]
        for layer in (f"layers.{n}" for n in range(_LAYERS)):
            x = x + part.self_attention(layer, x, is_causal=True)
            name, seen = f"{layer}.encoder_attn", part.norm(f"{layer}.post_attention_layernorm", x)
            q = _by_head(part.dense(f"{name}.q_proj", seen))
            k, v = (_by_head(self._attender.dense(f"{name}.{p}_proj", features)) for p in "kv")
            x = x + part.dense(f"{name}.dense", _attended(q, k, v, is_causal=False))
            inner = part.dense(f"{layer}.mlp.up_proj", part.norm(f"{layer}.final_layernorm", x))
            value, gate = inner.chunk(2, -1)
            x = x + part.dense(f"{layer}.mlp.down_proj", value * functional.silu(gate))
        return functional.linear(part.norm("norm", x), self._pieces)

    def save(self, path: Path) -> None:
        head = {
            f"head.{name}": w.half().cpu().numpy() for name, w in self.head.state_dict().items()
        }
        parts = self.encoder.packed("encoder") | self.writer.packed("writer")
        np.savez_compressed(path, **head, **parts)

    def load(self, path: Path) -> None:
        with np.load(path) as saved:
            head = {name: torch.tensor(saved[f"head.{name}"]) for name in self.head.state_dict()}
            self.head.load_state_dict(head)
            self.encoder.unpack(saved, "encoder")
            self.writer.unpack(saved, "writer")


class _Part(torch.nn.Module):
    """The weights of one ONNX file, by the names of their layers."""

    def __init__(self, file: Path, rank: int) -> None:
        super().__init__()
        graph = onnx.load(file).graph
        stored = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
        self.given = {_plain(name): torch.tensor(v).float() for name, v in stored.items()}
        self._order, self._matrices, self._openings, self._steps = {}, [], [], []
        for node in graph.node:
            weights = next((name for name in node.input if name in stored), None)
            if node.op_type == "MatMulInteger":
                name = _plain(weights).removesuffix("_quantized")
                self._order[_plain(node.name).rpartition(".")[0]] = len(self._order)
                self._matrices.append(self.weights(name).T.contiguous())
                self._openings.append(stored[weights].ravel()[:_OPENING_BYTES])
                self._steps.append(float(self.given[f"{name}_scale"]))
            elif weights:
                self.given.setdefault(_plain(node.name), self.given[_plain(weights)])
        self._spreads = [float(each.std()) for each in self._matrices]
        shapes = [each.shape for each in self._matrices] if rank else []
        self.left = ParameterList(Parameter(torch.zeros(size, rank)) for _, size in shapes)
        self.right = ParameterList(torch.randn(rank, size) / rank**0.5 for size, _ in shapes)

    def weights(self, name: str) -> torch.Tensor:
        values, step, zero = (
            self.given[f"{name}_{p}"] for p in ("quantized", "scale", "zero_point")
        )
        return values * step + zero if name.startswith("conv") else (values - zero) * step

    def dense(self, name: str, x: torch.Tensor) -> torch.Tensor:
        at = self._order[name]
        given = functional.linear(x, self._matrices[at], self.given.get(f"{name}.bias"))
        if not self.left:
            return given
        return given + x @ self.left[at] * self._spreads[at] @ self.right[at]

    def norm(self, name: str, x: torch.Tensor) -> torch.Tensor:
        return functional.layer_norm(x, x.shape[-1:], self.given[f"{name}.weight"])

    def self_attention(self, layer: str, x: torch.Tensor, is_causal: bool) -> torch.Tensor:
        name, seen = f"{layer}.self_attn", self.norm(f"{layer}.input_layernorm", x)
        q, k, v = (_by_head(self.dense(f"{name}.{part}_proj", seen)) for part in "qkv")
        angles = torch.arange(x.shape[1])[:, None] * self.given["rotary_emb.Cast_1_output_0"][0].T
        turns = torch.polar(torch.ones_like(angles), angles)
        mixed = _attended(_turned(q, turns), _turned(k, turns), v, is_causal)
        return self.dense(f"{name}.dense", mixed)

    def packed(self, part: str) -> dict[str, np.ndarray]:
        """Each correction as two matrices of bytes, for `networks.open_corrected`."""
        arrays, units = {f"{part}.openings": np.array(self._openings)}, []
        for at, factors in enumerate(zip(self.left, self.right, strict=True)):
            left, right = (float(factor.detach().abs().max()) / 127 or 1.0 for factor in factors)
            for side, factor, unit in zip(("left", "right"), factors, (left, right), strict=True):
                arrays[f"{part}.{side}.{at}"] = (
                    (factor.detach() / unit).round().char().cpu().numpy()
                )
            units.append((left * self._spreads[at] / self._steps[at], right))
        return arrays | {f"{part}.units": np.array(units, np.float32)}

    def unpack(self, saved: Mapping[str, np.ndarray], part: str) -> None:
        for at, (left, right) in enumerate(saved[f"{part}.units"].tolist()):
            left *= self._steps[at] / self._spreads[at]
            self.left[at].data = torch.tensor(saved[f"{part}.left.{at}"]) * left
            self.right[at].data = torch.tensor(saved[f"{part}.right.{at}"]) * right


def _plain(name: str) -> str:
    dotted = name.strip("/").replace("/", ".").replace("_merged_0", "")
    return dotted.removeprefix("model.decoder.")


def _by_head(x: torch.Tensor) -> torch.Tensor:
    return x.unflatten(2, (_HEADS, -1)).swapdims(1, 2)


def _attended(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, is_causal: bool) -> torch.Tensor:
    mixed = functional.scaled_dot_product_attention(q, k, v, is_causal=is_causal)
    return mixed.swapdims(1, 2).flatten(2)


def _turned(x: torch.Tensor, turns: torch.Tensor) -> torch.Tensor:
    """Rotary positions, on the first pairs of each head's dimensions."""
    size = 2 * turns.shape[1]
    pairs = torch.view_as_complex(x[..., :size].float().unflatten(-1, (-1, 2)).contiguous())
    return torch.cat([torch.view_as_real(pairs * turns).flatten(-2).to(x), x[..., size:]], -1)
