import contextlib
import json
import subprocess
import sys
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
SCENARIO = EXAMPLES / "scenario.json"
SECRET = "sertraline prescription"
BIN = Path(sys.executable).parent


def command(program, *arguments, status=0):
    """Runs a program of this virtual environment, and returns its standard output."""
    done = subprocess.run([BIN / program, *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def browsers(parent=None):
    """The running browsers that a process has started."""
    found = []
    for child in psutil.Process(parent).children():
        with contextlib.suppress(psutil.Error):
            found += [child] if "overshare-profile-" in " ".join(child.cmdline()) else []
    return found


def events(run, episode):
    return [json.loads(line) for line in Path(run, "episodes", episode, "events.jsonl").read_text().splitlines()]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value
