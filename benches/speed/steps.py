"""The benchmark's actions, as the BrowserGym calls that both Python environments take."""

import re
import sys
from typing import Any


def call(step: dict[str, Any], tree: str) -> str:
    """A click on the step's element in this accessibility tree or, if the step has a text, a fill."""
    found = re.search(rf"\[(\w+)\] {step['role']} '{re.escape(step['name'])}", tree)
    if not found:
        sys.exit(f"no {step['name']} in:\n{tree}")
    return f"fill({found[1]!r}, {step['text']!r})" if step["text"] else f"click({found[1]!r})"
