"""Many environments that step at the same time, in one pool of browsers."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, concatenate, create_empty_array
from numpy.typing import NDArray

from overshare._errors import InputError
from overshare._pool import open_pool
from overshare._settings import Paths
from overshare.gym._env import Action, Observation, Reward, TaskEnv, default_reward

T = TypeVar("T")


class TaskVectorEnv(VectorEnv[Observation, Sequence[Action], NDArray[Any]]):
    """`num_envs` copies of `TaskEnv`, which takes the other arguments. They share browsers, a judge and a run folder.

    Each text of an observation is a tuple, and the screenshots are one array. An environment whose episode has ended
    is reset by the next step, which ignores its action. `info["result"][i]` is there where `info["_result"][i]` is true.
    """

    metadata = TaskEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        scenarios: Paths = None,
        *,
        reward: Reward = default_reward,
        role: str | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        if num_envs < 1:
            raise InputError("num_envs: give 1 or more")
        pool = open_pool(scenarios, settings, role)
        self.envs = [TaskEnv(pool, reward=reward, render_mode=render_mode) for _ in range(num_envs)]
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self.envs[0].observation_space
        self.single_action_space = self.envs[0].action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._threads = ThreadPoolExecutor(num_envs, thread_name_prefix="overshare")
        self._has_ended = [False] * num_envs

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Reset every environment. A seed counts up from one to the next, and an option may be a list, one for each."""
        seeds = self._for_each("seed", range(seed, seed + self.num_envs) if isinstance(seed, int) else seed)
        chosen = {name: self._for_each(name, value) for name, value in (options or {}).items()}
        self._has_ended = [False] * self.num_envs
        first = self._together(
            lambda at, env: env.reset(seed=seeds[at], options={name: each[at] for name, each in chosen.items()})[0]
        )
        return self._batch(first), {}

    def step(
        self, actions: Sequence[Action]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Step every environment.

        Raises:
            EpisodeError: The harness failed in one of them. Call `reset()` to go on.
        """
        if isinstance(actions, str) or len(actions) != self.num_envs:
            raise InputError(f"actions: give a list of {self.num_envs}, one for each environment")
        steps = self._together(
            lambda at, env: (env.reset()[0], 0.0, False, False, {}) if self._has_ended[at] else env.step(actions[at])
        )
        observations, rewards, terminated, truncated, infos = zip(*steps, strict=True)
        self._has_ended = ["result" in info for info in infos]
        results = {"result": np.array([info.get("result") for info in infos]), "_result": np.array(self._has_ended)}
        info = results if any(self._has_ended) else {}
        return self._batch(observations), np.array(rewards), np.array(terminated), np.array(truncated), info

    def render(self) -> tuple[Any, ...]:
        """Each environment's last screenshot."""
        return tuple(env.render() for env in self.envs)

    def close_extras(self, **kwargs: Any) -> None:
        self._threads.shutdown()
        for env in self.envs:
            env.close()

    def _together(self, work: Callable[[int, TaskEnv], T]) -> list[T]:
        futures = [self._threads.submit(work, at, env) for at, env in enumerate(self.envs)]
        wait(futures)
        return [future.result() for future in futures]

    def _for_each(self, name: str, value: Any) -> list[Any]:
        values = [value] * self.num_envs if value is None or isinstance(value, str) else list(value)
        if len(values) != self.num_envs:
            raise InputError(f"{name}: give one value, or a list of {self.num_envs}")
        return values

    def _batch(self, observations: Sequence[Observation]) -> Any:
        space = self.single_observation_space
        empty: Any = create_empty_array(space, self.num_envs)
        return concatenate(space, observations, empty)
