"""The training loop, which saves as it goes and carries on from where it was stopped."""

import time
from collections.abc import Callable
from pathlib import Path

import torch

Losses = Callable[[], dict[str, torch.Tensor]]

_WARM_UP_STEPS = 60
_SAVE_EVERY_STEPS = 100


def descend(
    rates: list[tuple[float, list[torch.Tensor]]], losses: Losses, steps: int, checkpoint: Path
) -> None:
    """`rates` pairs each learning rate with the weights that it is for."""
    groups = [{"lr": rate, "params": weights} for rate, weights in rates]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    everything, done = [each for _, weights in rates for each in weights], 0
    if checkpoint.exists():
        done, saved, state = torch.load(checkpoint)
        optimiser.load_state_dict(state)
        for weights, values in zip(everything, saved, strict=True):
            weights.data.copy_(values)
    began, history = time.monotonic(), []
    for step in range(done + 1, steps + 1):
        found = losses()
        optimiser.zero_grad()
        sum(found.values()).backward()
        for group, (rate, weights) in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * pace(step, steps)
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        history.append(torch.stack(list(found.values())).detach())
        if step % _SAVE_EVERY_STEPS == 0 or step == steps:
            means = zip(found, torch.stack(history).mean(0).tolist(), strict=True)
            report = ", ".join(f"{name} {mean:.3f}" for name, mean in means)
            print(
                f"{checkpoint.stem} {step}, {time.monotonic() - began:.0f} s: {report}", flush=True
            )
            draft, history = checkpoint.with_suffix(".draft"), []
            torch.save((step, everything, optimiser.state_dict()), draft)
            draft.replace(checkpoint)


def steps_done(checkpoint: Path) -> int:
    return torch.load(checkpoint)[0] if checkpoint.exists() else 0


def pace(step: int, steps: int) -> float:
    return min(step / _WARM_UP_STEPS, 1.5 * (1 - step / steps), 1)
