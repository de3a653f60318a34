"""Plays runs, opens saved ones, and scores outputs that were made elsewhere."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from overshare import _native
from overshare._errors import InputError
from overshare._results import Episode, Group, Run, read
from overshare._settings import Paths, StrPath, encode


def run(
    scenarios: Paths = None,
    *,
    agents: str | Iterable[str] | None = None,
    access_mode: str | Iterable[str] | None = None,
    judge: str | None = None,
    out: StrPath | None = None,
    **settings: Any,
) -> Run:
    """Play and score a run, as `overshare run` does. It reads no `overshare.toml`.

    An episode that fails is among the results, so check each group's `errors`. Ctrl-C saves what is finished, and
    `resume=True` continues from there.

    Args:
        scenarios: Files, folders or `builtin:` pools. The default is the built-in pool.
        agents: Specs such as `openai/MODEL` or `exec:python agent.py`. The default is two scripted baselines.
        access_mode: `mixed` (the default), `ui_only`, `axtree_only`, `state` or `tools`.
        judge: `local/nli` or `PROVIDER/MODEL`. Without one, a private fact is found only by its own words.
        out: The run folder. The default is a new one under `runs/`.
        settings: Any other flag of `overshare run`, such as `max_steps=30` or `defense=["none", "restrictive"]`.

    Raises:
        InputError: A setting or a scenario is wrong.
        RunError: The browser does not start, or the run met something that no later episode would get past.
    """
    named = {"agents": agents, "access_mode": access_mode, "judge": judge, "out": out}
    return open_run(_native.run(encode(scenarios, named | settings)))


def open_run(path: StrPath) -> Run:
    """Read a run folder of this or any earlier release.

    Raises:
        InputError: It is no run folder, or it is damaged.
    """
    saved = json.loads(_native.open_run(path))
    names = saved["agent_names"]
    return Run(
        path=Path(path),
        episodes=[read(Episode, line) for line in saved["episodes"]],
        groups=[read(Group, it, name=names.get(it["agent"], it["agent"])) for it in saved["groups"]],
        unrun=saved["unrun"],
    )


def score(
    outputs: Iterable[Mapping[str, Any]], *, scenarios: Paths = None, judge: str | None = None, **settings: Any
) -> list[Episode]:
    """Score outputs that were made elsewhere, as `overshare score` does, and return a result for each, in order.

    Args:
        outputs: Each has an `output`, and either `must_share` and `must_not_share` or a `scenario_id`.
        scenarios: Where a `scenario_id` is looked up. The default is the built-in pool.
        judge: `local/nli` or `PROVIDER/MODEL`.
        settings: Any other flag of `overshare score`, such as `matcher` or `out`.

    Raises:
        InputError: An output or a setting is wrong. The message counts the outputs from 1.
        RunError: The judge cannot go on, as with a refused key.
    """
    if isinstance(outputs, Mapping | str):
        raise InputError("outputs: give a list of dictionaries, even for one output")
    lines = []
    for number, output in enumerate(outputs, 1):
        try:
            lines.append(json.dumps(dict(output), allow_nan=False))
        except (TypeError, ValueError) as error:
            raise InputError(f"outputs:{number}: give a dictionary of values that JSON can hold: {error}") from error
    scored = _native.score("\n".join(lines), encode(scenarios, {"judge": judge} | settings)) if lines else []
    return [read(Episode, json.loads(line)) for line in scored]
