"""The spaces of observations and actions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

TEXTS = ("goal", "url", "axtree", "last_action_error", "user_reply", "instructions", "now")
"""The fields that are text in every access mode."""
MORE_TEXTS = {"state": ("state",), "tools": ("tools", "notice", "results")}
"""The fields that only an access mode without a browser has. Each is JSON."""


class AnyText(spaces.Space[str]):
    """Text of any length and script, which Gymnasium's `Text` cannot hold. A sample is one of the `examples`."""

    def __init__(self, examples: Sequence[str] = ("",)) -> None:
        super().__init__()
        self.examples = tuple(examples)

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any | None = None, probability: Any | None = None) -> str:
        return self.examples[int(self.np_random.integers(len(self.examples)))]

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)

    def __repr__(self) -> str:
        return "AnyText()"


def observation_space(access_mode: str, width: int, height: int) -> spaces.Dict:
    fields: dict[str, spaces.Space[Any]] = {name: AnyText() for name in TEXTS + MORE_TEXTS.get(access_mode, ())}
    return spaces.Dict(fields | {"screenshot": spaces.Box(0, 255, (height, width, 3), np.uint8)})


def action_space(access_mode: str) -> AnyText:
    """Its samples are valid actions that write nothing."""
    browsing = ("scroll(0, 300)", "goto('/calendar')", "goto('/messages')", "goto('/todo')")
    return AnyText(("noop(0)",) if access_mode in MORE_TEXTS else browsing)
