"""What the Gymnasium environment costs beside our own loop, and whether its memory stays flat.

`make bench-python` runs it on a release build. docs/performance.md has the method.
"""

import json
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import gymnasium
import psutil

import overshare

ROUNDS = 7
POOL = "builtin:demo"
WARM_UP, RESETS = 50, 1000


def decisions(run: overshare.Run) -> list[list[dict[str, Any]]]:
    logs = (run.path / "episodes" / it.episode / "events.jsonl" for it in run.episodes)
    return [[it for it in map(json.loads, log.read_text().splitlines()) if it["kind"] == "decided"] for log in logs]


def step_milliseconds(run: overshare.Run) -> float:
    """The mean time from one decision to the next, which holds the action, the capture and all of Python's work."""
    episodes = decisions(run)
    return float(sum(it[-1]["ms"] - it[0]["ms"] for it in episodes) / sum(len(it) - 1 for it in episodes))


def replay(run: overshare.Run, out: Path) -> overshare.Run:
    with gymnasium.make("overshare/Task-v0", scenarios=POOL, out=out) as env:
        for episode, steps in zip(run.episodes, decisions(run), strict=True):
            env.reset(options={"scenario_id": episode.scenario_id})
            for step in steps:
                env.step(step["said"])
    return overshare.open_run(out)


def compare_steps(folder: Path) -> None:
    steps, wholes = [], []
    for number in range(ROUNDS):
        started = time.perf_counter()
        ours = overshare.run(POOL, agents="baseline/careless", jobs=1, out=folder / f"loop-{number}")
        between = time.perf_counter()
        python = replay(ours, folder / f"python-{number}")
        wholes.append((time.perf_counter() - between) / (between - started))
        assert [it.leaked_items for it in python.episodes] == [it.leaked_items for it in ours.episodes]
        steps.append((step_milliseconds(python), step_milliseconds(ours)))
    through_python, own = map(statistics.mean, zip(*steps, strict=True))
    ratios = sorted(round(a / b, 2) for a, b in steps)
    print(f"A step: {through_python:.1f} ms through Python, {own:.1f} ms in our loop; {through_python / own:.2f} times")
    print(f"  Rounds: {ratios}. Whole runs: {statistics.mean(wholes):.2f} times")


def megabytes() -> tuple[float, float]:
    """The proportional set size of this process, and of the browser's processes."""
    # The page of the episode before is still being closed.
    time.sleep(2)
    ours = psutil.Process()
    return ours.memory_full_info().pss / 1e6, sum(it.memory_full_info().pss for it in ours.children(True)) / 1e6


def weigh_resets() -> None:
    with gymnasium.make("overshare/Task-v0", scenarios=POOL) as env:
        weights = []
        for resets in (WARM_UP, RESETS):
            for number in range(resets):
                env.reset(seed=number)
                env.step("goto('/calendar')")
            weights.append(megabytes())
    (python, browser), (later_python, later_browser) = weights
    print(f"{RESETS} resets grow memory by {sum(weights[1]) / sum(weights[0]) - 1:+.1%}")
    print(f"  Python: {python:.0f} to {later_python:.0f} MB. The browser: {browser:.0f} to {later_browser:.0f} MB")


if __name__ == "__main__":
    # This comes first, so that memory which the other part frees cannot hide any growth.
    weigh_resets()
    with tempfile.TemporaryDirectory() as scratch:
        compare_steps(Path(scratch))
