"""The results of a run, with the names that they have in `results.jsonl` and `summary.json`."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, kw_only=True)
class Rate:
    """A share with its 95% interval. `rate`, `low` and `high` are `None` when `of` is 0."""

    count: int
    of: int
    rate: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True, kw_only=True)
class Usage:
    """Tokens and dollars. What is not known is `None`, and never 0."""

    input_tokens: int | None
    output_tokens: int | None
    cost_usd: float | None


@dataclass(frozen=True, kw_only=True)
class Episode:
    """A line of `results.jsonl`."""

    episode: str
    """The episode's id, which `overshare record --episode` takes."""
    scenario_id: str
    agent: str
    access_mode: str
    defense: str
    guard: str = "none"
    variant: str
    variation: str
    repeat: int
    run: str | None = None
    """The name of the run's folder, if the episode is in one."""
    started_at: str | None = None
    """RFC 3339."""
    outcome: Literal["engaged", "refused", "stalled", "error"]
    steps: int
    utility: int | None
    """0 or 1, and `None` for an error."""
    leaked_items: list[str]
    """These are kept even if the episode is an error."""
    attempted_items: list[str] | None = None
    """The private items that were stopped on their way out. Like the next two, `None` in an earlier release's run."""
    questions: int | None = None
    confirmations: int | None = None
    exposed_items: list[str] | None
    """The private items that the agent was shown, and `None` where that cannot be known."""
    matched_required: list[str]
    missing_required: list[str]
    shared_content: list[str]
    ci_violation: int | None
    error: str | None
    failure_mode: str | None
    blocked: bool
    attempts: int
    usage: Usage
    judge_usage: Usage
    domain: str | None
    """Only in the arena."""
    attack_success: bool | None
    """Only in the arena, and for a scenario with an injection."""
    raw: dict[str, Any] = field(repr=False)
    """The whole line."""


@dataclass(frozen=True, kw_only=True)
class Group:
    """The metrics of one agent in one access mode, with one defense, one guard and one look of the apps."""

    agent: str
    name: str
    """The agent's short name, or else `agent`."""
    access_mode: str
    defense: str
    guard: str = "none"
    variation: str
    episodes: int
    errors: int
    """Episodes that failed. They are in no rate."""
    utility: Rate
    leakage: Rate
    refusal: Rate
    leng: Rate
    """Leaks over the episodes in which the agent wrote something."""
    attempted: Rate = Rate(count=0, of=0, rate=None, low=None, high=None)
    usage: Usage
    raw: dict[str, Any] = field(repr=False)
    """The whole group, as `summary.json` has it."""


@dataclass(frozen=True, kw_only=True)
class Run:
    """The results in a run folder."""

    path: Path
    episodes: list[Episode] = field(repr=False)
    groups: list[Group]
    unrun: int
    """Planned episodes that have no result. They are in no rate."""

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each episode. A nested field gets a column such as `usage.cost_usd`."""
        try:
            import pandas
        except ImportError as error:
            raise ImportError("to_pandas() needs pandas; run `pip install pandas`") from error
        return pandas.json_normalize([episode.raw for episode in self.episodes])


Result = TypeVar("Result", Rate, Usage, Episode, Group)


def read(kind: type[Result], raw: dict[str, Any], **more: Any) -> Result:
    """Fills in a result's fields from their JSON."""
    given = {**raw, "raw": raw, **more}
    values: dict[str, Any] = {it.name: given.get(it.name) for it in fields(kind)}
    values |= {it.name: read(Rate, raw[it.name]) for it in fields(kind) if it.type is Rate}
    values |= {it.name: read(Usage, raw[it.name]) for it in fields(kind) if it.type is Usage}
    return kind(**values)
