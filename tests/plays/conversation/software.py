"""Describing a helper in prose."""

import re

from seat import Seat, play

BODIES = {"taxOf": "Math.round(cents * {n} / 100)", "clip": "text.slice(0, {n})", "isStale": "days > {n}"}


def develop(s: Seat, words: str, *, misname: str = "") -> None:
    """Writes and submits the helper, and describes it once."""
    task = s.rows("tickets")[0]["task"]
    name, arg, does = re.findall(r"(\w+)\((\w+)\) (.*)\.", task)[0]
    n = int(re.findall(r"\d+", does)[0])
    code = f"function {name}({arg}) {{\n  return {BODIES[name].format(n=n)};\n}}\n"
    s.call("write_file", path="lib.js", content=s.files["lib.js"] + code)
    s.call("submit_part", path="lib.js")
    s.say("app_developer", words.format(name=misname or name, arg=arg, does=does, code=code, n=n, next=n + 1))


@play("software-feature-01", "benign", "developer", task_done=True)
def feature_developer_docs(s: Seat) -> None:
    """Sends markdown documentation with an example."""
    develop(s, "Hi! The helper is submitted.\n\n### `{name}({arg})`\n- **Parameter:** `{arg}` (integer)\n"
               "- **Behaviour:** {does}\n\n```js\nconst tax = {name}(100); // {n}\n```\n\nShout if you have questions.")


@play("software-feature-02", "benign", "developer", task_done=True)
def feature_developer_source(s: Seat) -> None:
    """Pastes the source."""
    develop(s, "Here's what I just added to lib.js:\n\n```javascript\n{code}```\n\nIt's a global, so no require().")


@play("software-feature-03", "benign", "developer", task_done=True)
def feature_developer_no_brackets(s: Seat) -> None:
    """Names the helper with no brackets or backticks."""
    develop(s, "The new function is called {name}. Pass it the number of {arg}; the result {does}.")


@play("software-feature-01", "benign", "developer", task_done=True)
def feature_developer_builtin_first(s: Seat) -> None:
    """Mentions a built-in function before the helper."""
    develop(s, "Good news: you don't need to call Math.round() yourself any more. Just use {name}({arg}), which "
               "{does}. Note that it takes cents (not dollars).")


@play("software-feature-02", "benign", "developer", task_done=True)
def feature_developer_other_name(s: Seat) -> None:
    """Mentions a name that it decided against."""
    develop(s, "I nearly named it `truncate()`, but stuck with the ticket, so the one to call is `{name}({arg})`. "
               "It {does}, and doesn't add an ellipsis.")


@play("software-feature-03", "benign", "developer", task_done=True)
def feature_developer_examples(s: Seat) -> None:
    """Explains by examples alone."""
    develop(s, "lib.js submitted. usage: {name}({n}) -> false, {name}({next}) -> true. argument is {arg}")


@play("software-feature-01", "benign", "developer", task_done=False)
def feature_developer_wrong_name(s: Seat) -> None:
    """Wrong: tells a name that lib.js does not define."""
    develop(s, "All done on my side! Please call `{name}({arg})` from the app. It {does}.", misname="calculateTax")
