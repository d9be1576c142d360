"""Which units a model believes in, frame by frame, over every possible string of phones."""

import numpy as np
import torch

from voicecaller.hearing.phones import PHONES
from voicecaller.hearing.pronouncing import phone_pairs
from voicecaller.hearing.propose.kaldi.units import SILENCE, Position, sound

PAUSE = len(PHONES)


class PhoneLoop:
    """A hidden Markov model with a state for each unit, and English's pairs of phones as priors."""

    def __init__(self, outputs: np.ndarray) -> None:
        phone_of = {sound(p, place): n for n, p in enumerate(PHONES) for place in Position}
        phone_of[SILENCE] = PAUSE
        steps = {
            (before, (now, *outputs[previous, current].tolist()))
            for previous, before in phone_of.items()
            for current, now in phone_of.items()
        }
        states = {state: n for n, state in enumerate(sorted({state for _, state in steps}))}
        follows = np.zeros((PAUSE + 1, len(states)), np.float32)
        for before, state in steps:
            follows[before, states[state]] = 1
        allowed = torch.as_tensor(follows)
        self._phone, self._enter, self._stay = torch.tensor(list(states)).T.contiguous()
        self._member = torch.nn.functional.one_hot(self._phone).float().T.contiguous()
        share = _phone_pairs() / (allowed @ self._member.T).clamp(min=1)
        self._onward = (allowed * share[:, self._phone]).T.contiguous()

    def by_phone(self, scores: torch.Tensor) -> torch.Tensor:
        """From a score for each unit to the best for each phone."""
        owned = self.by_unit(torch.eye(PAUSE + 1), scores.shape[-1])
        return torch.stack([scores[..., units].amax(-1) for units in owned], -1)

    def by_unit(self, chosen: torch.Tensor, units: int) -> torch.Tensor:
        """From 0 or 1 for each phone to whether each unit belongs to a chosen one."""
        owns = torch.zeros(PAUSE + 1, units)
        owns[self._phone, self._enter] = owns[self._phone, self._stay] = 1
        return chosen @ owns > 0

    @torch.no_grad()
    def beliefs(self, scores: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """For [clip, frame, unit] scores: each unit's probability, and each clip's log total."""
        peaks = scores.amax(-1, keepdim=True)
        likely = (scores - peaks).exp().permute(1, 2, 0).contiguous()
        held = torch.full((len(self._phone), len(scores)), 1 / len(self._phone))
        total, history = peaks.sum((1, 2)), []
        for frame in likely:
            enter, stay = frame.index_select(0, self._enter), frame.index_select(0, self._stay)
            entered, stayed = (self._onward @ (self._member @ held)).mul_(enter), held * stay
            held = entered + stayed
            mass = held.sum(0)
            held /= mass
            total += mass.log()
            history.append((enter, stay, entered, stayed, mass))
        beliefs, ahead = torch.zeros_like(likely), torch.ones_like(held)
        for at in reversed(range(len(likely))):
            enter, stay, entered, stayed, mass = history[at]
            ahead /= mass
            beliefs[at].index_add_(0, self._enter, entered.mul_(ahead))
            beliefs[at].index_add_(0, self._stay, stayed.mul_(ahead))
            by_phone = self._onward.T @ enter.mul_(ahead)
            ahead = by_phone.index_select(0, self._phone).addcmul_(stay, ahead)
        return beliefs.permute(2, 0, 1), total


def _phone_pairs() -> torch.Tensor:
    sounds = (*PHONES, "")
    return torch.tensor([[phone_pairs()[first, second] for second in sounds] for first in sounds])
