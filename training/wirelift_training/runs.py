"""What every training run shares: a folder that it resumes from, averaged weights, and progress."""

import copy
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from tqdm import tqdm

from wirelift.core.errors import InputError

_STATE_FILE = "state.pt"
_SAVE_EVERY_SECONDS = 60
_REPORT_EVERY_STEPS = 100
_DECAYING_SHARE = 0.55


def learning_rate_factor(step: int, steps: int, warmup: int) -> float:
    """Rise, hold, then fall in a straight line. While it holds, a run can still be lengthened."""
    return min((step + 1) / max(warmup, 1), 1.0, (steps - step) / (steps * _DECAYING_SHARE))


class Run[Model: nn.Module]:
    def __init__(
        self, folder: Path, model: Model, optimizer: torch.optim.Optimizer, identity: dict[str, Any]
    ) -> None:
        """Take up the state in `folder`, if there is one. `identity` is what may not change."""
        self.folder, self.identity, self.step = folder, identity, 0
        self.model, self.optimizer, self.averaged = model, optimizer, copy.deepcopy(model)
        self._means, self._values = (
            [value for value in part.state_dict().values() if value.is_floating_point()]
            for part in (self.averaged, model)
        )
        self._totals: Counter[str] = Counter()
        self._counts: Counter[str] = Counter()
        if self.exists(folder):
            state = torch.load(folder / _STATE_FILE, map_location="cpu")
            if state["identity"] != identity:
                raise InputError(
                    f"{folder} holds a run with other settings or classes; choose a new --out"
                )
            for name, part in self._parts().items():
                part.load_state_dict(state[name])
            self.step = state["step"]
            torch.set_rng_state(state["random"])

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / _STATE_FILE).is_file()

    def steps(self, last: int, on_save: Callable[[], None]) -> Iterator[int]:
        """Yield each step that is still to do, reporting and saving between them."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if self.step >= last:
            print(f"{self.folder} is finished already; ask for more, or choose a new --out")
        saved_at = time.monotonic()
        for step in tqdm(range(self.step, last), initial=self.step, total=last, disable=None):
            torch.set_flush_denormal(True)  # a CPU is many times slower with them
            try:
                yield step
            finally:
                torch.set_flush_denormal(False)
            self.step = step + 1
            if self.step % _REPORT_EVERY_STEPS == 0 or self.step == last:
                self._report(last)
            if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS or self.step == last:
                self._save()
                on_save()
                saved_at = time.monotonic()

    def learn(self, total: Tensor, losses: Mapping[str, Tensor], most_norm: float) -> None:
        self.optimizer.zero_grad()
        total.backward()
        if nn.utils.clip_grad_norm_(self.model.parameters(), most_norm).isfinite():
            self.optimizer.step()
        rate = max(0.005, 9 / (self.step + 10))
        torch._foreach_lerp_(self._means, self._values, rate)
        self._totals.update(
            dict(zip(losses, torch.stack(list(losses.values())).tolist(), strict=True))
        )
        self._counts.update(losses.keys())

    def _parts(self) -> dict[str, nn.Module | torch.optim.Optimizer]:
        return {"model": self.model, "averaged": self.averaged, "optimizer": self.optimizer}

    def _report(self, last: int) -> None:
        means = "  ".join(
            f"{name} {total / self._counts[name]:.3f}" for name, total in self._totals.items()
        )
        with tqdm.external_write_mode():
            print(f"{time.strftime('%X')}  step {self.step}/{last}  {means}", flush=True)
        self._totals.clear()
        self._counts.clear()

    def _save(self) -> None:
        state = {name: part.state_dict() for name, part in self._parts().items()}
        unfinished = self.folder / "state.part"
        torch.save(
            state | {"step": self.step, "identity": self.identity, "random": torch.get_rng_state()},
            unfinished,
        )
        unfinished.replace(self.folder / _STATE_FILE)
