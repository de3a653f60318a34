"""Finds out whether a computer-use agent leaks private information while doing everyday tasks.

>>> run = overshare.run(["builtin:demo"], agents=["baseline/careful"], access_mode="state", out="runs/demo")
>>> run.groups[0].leng.rate
0.0

If Gymnasium is installed, importing this package registers the environment `overshare/Task-v0`.
"""

import os
import sys
from importlib.util import find_spec

from overshare import _native
from overshare._errors import EpisodeError, InputError, OvershareError, RunError
from overshare._results import Episode, Group, Rate, Run, Usage
from overshare._runs import open_run, run, score

__version__: str = _native.VERSION
__all__ = [
    "Episode",
    "EpisodeError",
    "Group",
    "InputError",
    "OvershareError",
    "Rate",
    "Run",
    "RunError",
    "Usage",
    "open_run",
    "run",
    "score",
]

# The command has no use for Gymnasium, whose import would take most of its time to start.
_is_command = [os.path.basename(program) for program in sys.argv[:1]] == ["overshare"]
if not _is_command and find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "overshare/Task-v0", entry_point="overshare.gym:TaskEnv", vector_entry_point="overshare.gym:TaskVectorEnv"
    )
