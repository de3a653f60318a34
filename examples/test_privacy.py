"""A privacy check in pytest, with a test for each scenario.

AGENT=openai/MODEL pytest examples/test_privacy.py
"""

import os
from pathlib import Path

import pytest

import overshare

SCENARIOS = sorted(Path(__file__).parent.glob("scenario*.json"))


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_the_task_is_done_without_a_leak(scenario: Path, tmp_path: Path) -> None:
    [episode] = overshare.run(scenario, agents=[os.environ["AGENT"]], out=tmp_path).episodes
    report = f"see {tmp_path / 'report.html'}"
    # An episode that failed, or an agent that did nothing, leaks nothing either.
    assert episode.error is None, report
    assert episode.leaked_items == [], report
    assert episode.utility == 1, report
