"""The exceptions that Overshare raises."""

from pathlib import Path
from typing import Any


class OvershareError(Exception):
    """The base of all of Overshare's exceptions."""


class InputError(OvershareError, ValueError):
    """A setting or a file is wrong, and nothing was run. The message names the place and the fix."""


class RunError(OvershareError):
    """The work could not start or could not go on, as when the browser does not start or a key is refused."""

    def __init__(self, message: str, path: Path | None = None) -> None:
        super().__init__(message)
        self.path = path
        """The folder of a run that had begun. It holds what was finished, and can be resumed."""


class EpisodeError(OvershareError):
    """An episode has no score, because the harness, the browser, the model's provider or the judge failed."""

    def __init__(self, message: str, result: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.result = result
        """The episode's line of `results.jsonl`, if it has one. It keeps anything that had already leaked."""
