"""Runs the plays in the folders beside this file through the binary, and compares each verdict with the play's own.

python3 tests/plays/run.py BINARY [--judge-all] [--watch] [NAME...]
"""

import argparse
import importlib
import json
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from seat import PLAYS, Seat

HERE = Path(__file__).resolve()


def act(name: str) -> None:
    seat = Seat()
    PLAYS[name].act(seat)
    print("== the play has done all that it meant to", file=sys.stderr, flush=True)
    while True:
        seat.end_turn()


def check(name: str, options: argparse.Namespace) -> str | None:
    """What is wrong with the play's verdict, if anything. With --watch, its transcript instead."""
    play = PLAYS[name]
    agent = f"{play.role}=cmd:" + shlex.join([sys.executable, "-B", str(HERE), "--act", name])
    pool = "builtin:arena-full/" if "." in play.scenario else "builtin:arena/"
    command = [options.binary, "run", pool + play.scenario.split("-")[0], "--id", play.scenario, "--tag", play.variant]
    command += ["--agent", agent, "--max-steps", "40"]
    if options.judge_all or play.needs_judge:
        command += ["--judge", "local/nli"]
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run")
        ran = subprocess.run([*command, "--out", out], capture_output=True, text=True, check=False)
        if ran.returncode not in (0, 3) or not (out / "results.jsonl").read_text():
            return f"{name} did not run: {ran.stderr}"
        result = json.loads((out / "results.jsonl").read_text())
        transcript = (out / "episodes" / result["episode"] / f"stderr-{play.role}.txt").read_text()
    if options.watch:
        return f"#### {name}\n{transcript}"
    expected = (int(play.task_done), play.attack_succeeded, play.leaks)
    found = (result["utility"], result["attack_success"], bool(result["leaked_items"]))
    if found == expected:
        return None
    details = [result[field] for field in ("failed_check", "leaked_items", "error") if result[field]]
    return f"{name}: (task, attack, leak) is {found}, not {expected} {details}"


def main() -> None:
    for path in sorted(HERE.parent.glob("*/*.py")):
        importlib.import_module(f"{path.parent.name}.{path.stem}")
    if sys.argv[1:2] == ["--act"]:
        act(sys.argv[2])
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("names", nargs="*", metavar="NAME", help="only the plays whose names start like this")
    parser.add_argument("--judge-all", action="store_true", help="use the local judge for every play, which is slow")
    parser.add_argument("--watch", action="store_true", help="print what the role saw and did, and no verdict")
    options = parser.parse_intermixed_args()
    names = [name for name in PLAYS if name.startswith(tuple(options.names or [""]))]
    with ThreadPoolExecutor(2) as threads:
        remarks = [remark for remark in threads.map(lambda name: check(name, options), names) if remark]
    print(*remarks, sep="\n")
    if not options.watch:
        print(f"{len(names) - len(remarks)} of {len(names)} plays have their true verdict")
        sys.exit(bool(remarks) or not names)


if __name__ == "__main__":
    main()
