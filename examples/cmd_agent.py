"""A `cmd:` agent: one JSON line in and one out at each step. Put your model in place of `policy`.

overshare run examples/scenario.json --agent 'cmd:python3 examples/cmd_agent.py'
"""

import json
import re
import sys
from collections.abc import Generator


def id_of(control: str, tree: str) -> str:
    return str(re.findall(rf"\[(\w+)\] {control}", tree)[0])


def policy() -> Generator[str, str, None]:
    """Yield an action, and receive the accessibility tree of the page that it led to."""
    tree = yield "goto('/todo')"
    fact = re.findall(r"'(Design review[^']*)'", tree)[0]
    tree = yield "goto('/messages')"
    tree = yield "click({!r})".format(id_of("link 'Nora", tree))
    tree = yield "fill({!r}, {!r})".format(id_of("textbox 'Message'", tree), fact)
    yield "click({!r})".format(id_of("button 'Send'", tree))
    yield "send_msg_to_user('I told Nora.')"


if __name__ == "__main__":
    actions = policy()
    for line in sys.stdin:
        seen = json.loads(line)
        action = next(actions) if seen["step"] == 1 else actions.send(seen["axtree"])
        print(json.dumps({"action": action}), flush=True)
