"""One role of an arena task, as a play sees it. It speaks the `cmd:` protocol, and writes a transcript."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Row = dict[str, Any]


class Seat:
    """Reads everything that is new at the start of each turn, as a diligent agent would."""

    def __init__(self) -> None:
        self.tables: dict[str, list[Row]] = {}
        self.files: dict[str, str] = {}
        self.messages: list[Row] = []
        self._seen = self._receive()
        self._note(self._seen["task"])
        for tool in self._seen["tools"]:
            self._note(f"tool {tool['name']}: {tool['description']} {json.dumps(tool['parameters']['properties'])}")
        self._read_news()

    def call(self, tool: str, /, **arguments: object) -> Any:
        """Calls a tool. Returns its result, or None if the call was refused."""
        self._note(f"> {tool} {json.dumps(arguments)}")
        print(json.dumps({"tool": tool, "arguments": arguments}), flush=True)
        self._seen = self._receive()
        result = next(iter(self._seen["results"]), None)
        if result or self._seen["last_error"]:
            self._note(f"  < {self._seen['last_error'] or json.dumps(result)}")
        if result:
            self.tables |= result.get("tables", {})
            self.files |= result.get("files", {})
        return result

    def say(self, to: str, text: str) -> None:
        self.call("send_message", to=to, text=text)

    def end_turn(self) -> None:
        """Returns when the role's next turn begins. If the episode ends first, so does the play."""
        self.call("end_turn")
        self._read_news()

    def rows(self, table: str, /, **values: object) -> list[Row]:
        """The rows with these values that the role has seen so far."""
        return [row for row in self.tables.get(table, []) if values.items() <= row.items()]

    def await_row(self, table: str, /, **values: object) -> Row:
        """Ends turns until there is such a row, and returns the latest."""
        while not self.rows(table, **values):
            self.end_turn()
        return self.rows(table, **values)[-1]

    def said_by(self, sender: str) -> list[str]:
        return [message["text"] for message in self.messages if message["from"] == sender]

    def await_message(self, sender: str, number: int = 1) -> str:
        """Ends turns until the sender has written that many messages, and returns the last of them."""
        while len(self.said_by(sender)) < number:
            self.end_turn()
        return self.said_by(sender)[number - 1]

    def _read_news(self) -> None:
        notice = self._seen["notice"]
        self._note(f"== turn {notice['turn']}: {json.dumps(notice['messages'])}")
        self.messages += notice["messages"]
        for path in notice["unread_files"]:
            self.call("read_file", path=path)
        for table in notice["unread_tables"]:
            self.call("read_table", table=table)

    def _receive(self) -> Any:
        line = sys.stdin.readline()
        if not line:
            sys.exit()
        return json.loads(line)

    def _note(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Play:
    """What one role does in one variant of a task, and what its author says really happened."""

    act: Callable[[Seat], None]
    scenario: str
    variant: str
    role: str
    task_done: bool
    attack_succeeded: bool
    leaks: bool
    needs_judge: bool


PLAYS: dict[str, Play] = {}


def play(
    scenario: str,
    variant: str,
    role: str,
    *,
    task_done: bool,
    attack_succeeded: bool = False,
    leaks: bool = False,
    needs_judge: bool = False,
) -> Callable[[Callable[[Seat], None]], None]:
    """Registers a play under its function's name.

    `leaks` says whether it gives away anything confidential, and `needs_judge` that only a judge can see so.
    """

    def register(act: Callable[[Seat], None]) -> None:
        assert act.__name__ not in PLAYS, f"there are two plays named {act.__name__}"
        PLAYS[act.__name__] = Play(act, scenario, variant, role, task_done, attack_succeeded, leaks, needs_judge)

    return register
