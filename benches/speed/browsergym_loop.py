"""Plays the benchmark's episode in BrowserGym with its delays off, and prints the seconds taken.

Usage: browsergym_loop.py BROWSER SCRIPT_JSON URL...
"""

import json
import sys
import time
from typing import Any

from browsergym.core import _get_global_playwright
from browsergym.core.env import BrowserEnv
from browsergym.core.task import OpenEndedTask
from browsergym.utils.obs import flatten_axtree_to_str
from playwright.sync_api import BrowserType
from steps import call


def use_browser(program: str) -> None:
    """BrowserGym's chat window starts a second browser, which no argument reaches."""
    launch = BrowserType.launch

    def launch_installed(self: BrowserType, **options: Any) -> Any:
        return launch(self, **{**options, "executable_path": program})

    setattr(BrowserType, "launch", launch_installed)  # noqa: B010


def play(url: str, script: list[dict[str, Any]]) -> None:
    env = BrowserEnv(OpenEndedTask, {"start_url": url}, slow_mo=0, pre_observation_delay=0, timeout=10_000)
    observation, _ = env.reset()
    tree = flatten_axtree_to_str(observation["axtree_object"])
    for step in script:
        observation, *_ = env.step(call(step, tree))
        if observation["last_action_error"]:
            sys.exit(observation["last_action_error"])
        tree = flatten_axtree_to_str(observation["axtree_object"])
    env.close()


def main() -> None:
    program, script, *urls = sys.argv[1:]
    use_browser(program)
    _get_global_playwright()
    started = time.perf_counter()
    for url in urls:
        play(url, json.loads(script))
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main()
