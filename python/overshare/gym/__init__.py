"""The Gymnasium environment `overshare/Task-v0`, and its vector environment."""

from overshare.gym._env import TaskEnv, default_reward
from overshare.gym._vector import TaskVectorEnv

__all__ = ["TaskEnv", "TaskVectorEnv", "default_reward"]
