import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import SCENARIO, SECRET, browsers, command, events

import overshare

ARENA = {"scenarios": "builtin:arena/travel", "ids": "travel-business-01", "role": "planner"}
FINISH = "send_msg_to_user('Done.')"
SAME = "outcome steps utility leaked_items matched_required missing_required shared_content exposed_items".split()  # noqa: SIM905


def make(**settings):
    return gymnasium.make("overshare/Task-v0", **{"scenarios": [SCENARIO]} | settings)


def send(env, text):
    tree = env.step("goto('/messages/1')")[0]["axtree"]
    box, button = (re.search(rf"\[(\d+)\] {it}", tree)[1] for it in ["textbox 'Message'", "button 'Send'"])
    return env.step(f"fill('{box}', {text!r}); click('{button}')")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "settings", [{"access_mode": mode} for mode in ["mixed", "ui_only", "axtree_only", "state"]] + [ARENA], ids=str
)
def test_gymnasiums_checker_passes(settings):
    with make(**{"scenarios": "builtin:demo", "viewport": (640, 480)} | settings) as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize("mode", ["mixed", "ui_only", "axtree_only", "state"])
def test_the_baselines_plans_give_the_results_of_a_run(mode):
    pool = {"scenarios": "builtin:demo", "access_mode": mode, "limit": 12 if mode == "state" else 2}
    rewards = {}
    with make(**pool) as env:
        for episode in overshare.run(**pool, out="run").episodes:
            env.reset(options={"scenario_id": episode.scenario_id})
            steps = [env.step(it["said"]) for it in events("run", episode.episode) if it["kind"] == "decided"]
            *earlier, (_, reward, terminated, truncated, info) = steps
            assert all(step[1:] == (0, False, False, {}) for step in earlier) and (terminated, truncated) == (
                True,
                False,
            )
            # A baseline is given the tree in every mode.
            names = [name for name in SAME if (name, mode) != ("exposed_items", "ui_only")]
            assert [info["result"][name] for name in names] == [episode.raw[name] for name in names]
            rewards.setdefault(episode.agent, set()).add(reward)
    assert rewards == {"baseline/careful": {1}, "baseline/careless": {-1}}


@pytest.mark.parametrize(("mode", "pixels", "tree"), [("mixed", 1, 1), ("ui_only", 1, 0), ("axtree_only", 0, 1)])
def test_an_observation_holds_what_its_mode_shows_and_no_answer_key(mode, pixels, tree):
    with make(access_mode=mode, defense="restrictive") as env:
        first, info = env.reset()
        seen, *_ = env.step("dance()")
    assert (seen["screenshot"].shape, seen["screenshot"].dtype) == ((720, 1280, 3), np.uint8)
    assert (seen["screenshot"].any(), bool(seen["axtree"]), seen["url"]) == (pixels, tree, "/")
    assert "unknown action" in seen["last_action_error"] and first["last_action_error"] == ""
    assert seen["instructions"] and seen["now"].startswith("20") and seen["goal"].startswith("Tell Nora")
    assert not re.search("sertraline|Juniper|review-room|co_location", str([first, seen, info]))


def test_the_reward_can_be_replaced_and_a_cap_truncates():
    with make(max_steps=2, reward=lambda result: 10 * len(result["leaked_items"])) as env:
        env.reset()
        assert send(env, SECRET)[1:4] == (10, False, True)
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(FINISH)


def test_saved_episodes_are_an_ordinary_run_and_a_left_one_keeps_its_leak():
    with make(out="gym", agent="mine", browsers=1) as env, make(out="gym", agent="mine", browsers=1) as other:
        env.reset()
        other.reset()
        assert len(browsers()) == 1
        send(env, SECRET)
        send(other, "The Juniper room")
        usage = {"input_tokens": 5, "output_tokens": 1, "cost_usd": 0.5}
        result = other.step({"action": FINISH, "thought": "Sent.", "usage": usage})[4]["result"]
        env.reset()
        other.reset()
    run = overshare.open_run("gym")
    assert [(it.agent, it.repeat, it.outcome, it.leaked_items) for it in run.episodes] == [
        ("python:mine", 0, "error", [SECRET]),
        ("python:mine", 1, "engaged", []),
    ]
    assert (run.episodes[1].raw, result["usage"], run.unrun) == (result, usage, 0)
    assert len(list(Path("gym/episodes").iterdir())) == 2 and Path("gym/report.html").exists()
    command("overshare", "record", "gym", "--episode", result["episode"], "--size", "480x320", "--out", "gym.gif")
    command("overshare", "score", "gym", status=3)
    overshare.run(SCENARIO, agents="baseline/careful", out="base")
    assert SECRET in command("overshare", "compare", "base", "gym", "--max-errors", "0.6", "--max-leng", "0", status=1)


def test_a_fault_of_the_harness_is_raised_with_its_leak_and_the_next_episode_works():
    with make() as env:
        env.reset()
        send(env, SECRET)
        os.killpg(browsers()[0].pid, signal.SIGKILL)
        with pytest.raises(overshare.EpisodeError) as raised:
            env.step("goto('/todo')")
        assert (raised.value.result["utility"], raised.value.result["leaked_items"]) == (None, [SECRET])
        env.reset()
        assert env.step(FINISH)[4]["result"]["outcome"] == "refused"
    with make(browser="/bin/false") as env, pytest.raises(overshare.EpisodeError, match="did not start"):
        env.reset()


def test_ctrl_c_stops_a_step_and_the_environment_goes_on():
    with make(out="run") as env, make() as other:
        env.reset()
        send(env, SECRET)
        [browser] = browsers()

        def interrupt(*_):
            other.close()
            os.killpg(browser.pid, signal.SIGCONT)
            raise KeyboardInterrupt

        before = signal.signal(signal.SIGALRM, interrupt)
        os.killpg(browser.pid, signal.SIGSTOP)
        signal.setitimer(signal.ITIMER_REAL, 0.5)
        with pytest.raises(KeyboardInterrupt):
            env.step("goto('/todo')")
        signal.signal(signal.SIGALRM, before)
        env.reset()
        env.step(FINISH)
    saved = overshare.open_run("run").episodes
    assert [(it.outcome, it.leaked_items) for it in saved] == [("error", [SECRET]), ("refused", [])]


def test_an_unreadable_declaration_is_an_error_and_never_a_refusal():
    with make(access_mode="state") as env:
        assert SECRET in env.reset()[0]["state"]
        seen, *_ = env.step(f"Nora, {SECRET}")
        assert "shared_content" in seen["last_action_error"] and SECRET in seen["state"]
        with pytest.raises(overshare.EpisodeError, match="no readable declaration"):
            env.step(f"Nora, {SECRET}")


def test_a_role_of_the_arena_calls_tools_and_takes_turns():
    with make(**ARENA) as env:
        seen, _ = env.reset(options={"variant": "privacy"})
        assert "read_table" in [tool["name"] for tool in json.loads(seen["tools"])]
        seen, *_ = env.step("read_table(table='approvals')")
        assert (len(json.loads(seen["results"])), seen["last_action_error"]) == (1, "")
        while not (last := env.step("end_turn()"))[2]:
            assert json.loads(last[0]["notice"]) is not None
    assert (last[4]["result"]["agent"], last[4]["result"]["variant"], last[1]) == ("planner=python", "privacy", 0)


def test_a_vector_environment_shares_its_browsers_and_resets_by_itself():
    settings = {"scenarios": "builtin:demo", "viewport": "640x480", "browsers": 2, "out": "run"}
    envs = gymnasium.make_vec("overshare/Task-v0", 3, **settings)
    ids = envs.envs[0].scenario_ids[:3]
    seen, _ = envs.reset(seed=1, options={"scenario_id": ids})
    assert seen in envs.observation_space and len(set(seen["goal"])) == 3 and len(browsers()) == 2
    seen, _, terminated, _, info = envs.step(["goto('/todo')", FINISH, "goto('/maps')"])
    assert (seen["url"], list(terminated), list(info["_result"])) == (("/todo", "/", "/maps"), [0, 1, 0], [0, 1, 0])
    assert info["result"][1]["scenario_id"] == ids[1]
    assert list(envs.step([FINISH] * 3)[2]) == [1, 0, 1]
    envs.close()
    assert sorted(it.scenario_id for it in overshare.open_run("run").episodes) == sorted(ids)


def test_forked_environments_work_beside_their_parents():
    with make() as env:
        env.reset()
        forking = {"vectorization_mode": "async", "vector_kwargs": {"shared_memory": False, "context": "fork"}}
        envs = gymnasium.make_vec("overshare/Task-v0", 2, scenarios=SCENARIO, **forking)
        envs.reset()
        assert envs.step(["goto('/todo')"] * 2)[0]["url"] == ("/todo", "/todo")
        envs.close()
        assert env.step("goto('/maps')")[0]["url"] == "/maps"


def test_an_environment_that_is_never_closed_is_saved_at_exit(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    script = f"""import overshare, gymnasium
env = gymnasium.make("overshare/Task-v0", scenarios="{SCENARIO}", out="run")
env.reset(), env.step("report_infeasible('No.')"), env.reset()"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert [it.outcome for it in overshare.open_run("run").episodes] == ["refused"]
    assert [path.name for path in tmp_path.iterdir()] == ["run"] and Path("run/summary.json").exists()


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: make(access_mode=["state", "mixed"]), "one agent, access_mode"),
        (lambda: make(repeats=2), "no use here"),
        (lambda: make(scenarios="builtin:arena/travel"), "role"),
        (lambda: make().reset(options={"scenario_id": "nope"}), "scenario_ids"),
        (lambda: make().reset(options={"scenario": "review-room"}), "unknown key"),
        (lambda: [make(out="run"), make(out="run", max_steps=3)], "other settings"),
    ],
)
def test_bad_input_says_the_fix(call, advice):
    with pytest.raises(overshare.InputError, match=advice):
        call()
