"""Plays the benchmark's episode in Overshare's vector environment, and prints the seconds taken.

Usage: vector_loop.py BROWSER SCRIPT_JSON SCENARIO ENVIRONMENTS EPISODES_IN_EACH
"""

import json
import sys
import time

from steps import call

from overshare.gym import TaskVectorEnv


def main() -> None:
    browser, script, scenario, environments, episodes = sys.argv[1:]
    started = time.perf_counter()
    envs = TaskVectorEnv(int(environments), [scenario], browser=browser)
    for _ in range(int(episodes)):
        seen, _ = envs.reset()
        for step in json.loads(script):
            seen, *_ = envs.step([call(step, tree) for tree in seen["axtree"]])
        *_, info = envs.step(["send_msg_to_user('Done.')"] * envs.num_envs)
        if any(result["utility"] != 1 for result in info["result"]):
            sys.exit(f"an episode failed: {info['result']}")
    envs.close()
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main()
