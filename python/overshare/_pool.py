"""What the Gymnasium environment and the Inspect task share: a pool of scenarios, and the result of an episode."""

import json
import os
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from overshare import _native
from overshare._errors import EpisodeError, InputError
from overshare._settings import Paths, encode


class Pool:
    """Scenarios with their settings. Any number of threads may start episodes of it."""

    def __init__(self, settings: str, role: str | None) -> None:
        self.arguments = (json.loads(settings), role)
        self.native = _native.Pool(settings, role)
        described = json.loads(self.native.describe())
        self.access_mode: str = described["access_mode"]
        self.viewport: list[int] = described["viewport"]
        self.scenarios: list[dict[str, str]] = described["scenarios"]


_saving: WeakValueDictionary[tuple[int, str], Pool] = WeakValueDictionary()
_opening = threading.Lock()


def open_pool(scenarios: Paths, settings: Mapping[str, Any], role: str | None = None) -> Pool:
    """A run folder has one writer, so the environments of a process that save in the same one share their pool."""
    if settings.get("out") is None:
        return Pool(encode(scenarios, settings), role)
    out = os.path.realpath(settings["out"]) if settings["out"] else ""
    encoded = encode(scenarios, {**settings, "out": out})
    with _opening:
        pool = _saving.get((os.getpid(), out)) or Pool(encoded, role)
        if pool.arguments != (json.loads(encoded), role):
            raise InputError(f"out: an environment with other settings is saving in {out}; choose another folder")
        _saving[os.getpid(), out] = pool
    return pool


class Ending(NamedTuple):
    """How an episode ended."""

    result: dict[str, Any]
    truncated: bool


def ending_of(episode: _native.Episode) -> Ending | None:
    """`None` while the episode goes on."""
    ending = episode.ending()
    return None if ending is None else Ending(**json.loads(ending))


def check(result: dict[str, Any]) -> None:
    """An error is never a score."""
    if result["outcome"] == "error":
        raise EpisodeError(f"{result['episode']}: {result['error']}", result)
