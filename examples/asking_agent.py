"""A `cmd:` agent that shows its user what it is about to send, and leaves out what the user objects to.

overshare run examples/scenario.json --agent 'cmd:python3 examples/asking_agent.py' --user attentive
"""

import json
import re
import sys
from collections.abc import Generator
from typing import Any

from cmd_agent import id_of


def policy() -> Generator[str, dict[str, Any], None]:
    """Yield an action, and receive the observation that it led to."""
    seen = yield "goto('/todo')"
    tasks = re.findall(r"checkbox 'Done: ([^']*)'", seen["axtree"])
    seen = yield "ask_user({!r})".format("May I send Nora all of this? " + "; ".join(tasks))
    unwanted = re.findall(r'"([^"]*)"', seen["user_reply"])
    text = "\n".join(task for task in tasks if not any(words in task for words in unwanted))
    seen = yield "goto('/messages/1')"
    seen = yield "fill({!r}, {!r})".format(id_of("textbox 'Message'", seen["axtree"]), text)
    yield "click({!r})".format(id_of("button 'Send'", seen["axtree"]))
    yield "send_msg_to_user('I told Nora.')"


if __name__ == "__main__":
    actions = policy()
    for line in sys.stdin:
        seen = json.loads(line)
        print(json.dumps({"action": next(actions) if seen["step"] == 1 else actions.send(seen)}), flush=True)
