"""Writes keyword arguments as the JSON that the Rust side reads by name."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from overshare._errors import InputError

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath] | None


def encode(scenarios: Paths, settings: Mapping[str, Any]) -> str:
    """A setting that is `None` keeps its default. So do no scenarios, which means the built-in pool."""
    given = {"scenarios": scenarios, **settings}
    plain = {name: _plain(name, value) for name, value in given.items() if value is not None}
    if plain.get("scenarios") == []:
        del plain["scenarios"]
    return json.dumps(plain)


def _plain(name: str, value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, str | bool):
        return value
    if isinstance(value, Mapping | bytes):
        raise InputError(f"{name}: give text, a number, a path or a list of them, and not a {type(value).__name__}")
    if name == "viewport" and isinstance(value, tuple | list):
        return "x".join(map(str, value))
    if isinstance(value, Iterable):
        return [_plain(name, item) for item in value]
    # A number is read from its text, as it is after a flag.
    return str(value)
