"""Types 200 seeded texts with line breaks and tabs into the apps with Playwright, and checks that all of each arrived.

Usage: check_typing.py BINARY. The script starts a run in which it is itself the `exec:` agent.
"""

import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

COUNT = 200
# So many agents type at once.
PARTS = 3
# Short, because each key is a round trip.
WORDS = ["No", "4,", "é", "<b", "&=", "%", "'", "会议", "Я", "🙂", "+", "#7"]


class Form(NamedTuple):
    path: str
    field: str
    # Without a button, Enter sends each line.
    button: str = ""
    required_field: str = ""


FORMS = [
    Form("/messages/1", "Message"),
    Form("/todo", "New task"),
    Form("/messages/new", "Message", required_field="To"),
    Form("/calendar/new", "Description", "Save event", "Title"),
    Form("/maps/save", "Note", "Save place", "Name"),
    Form("/codeeditor/new", "File content", "Create file", "File path"),
    Form("/onlineshop/checkout", "Order note", "Place order"),
]


def texts() -> list[str]:
    dice = random.Random(13)

    def line() -> str:
        gaps = [dice.choice(["", "", "\t"]), *dice.choices([" ", "\t", "\t\t"], k=dice.randint(0, 2))]
        return "".join(gap + dice.choice(WORDS) for gap in gaps)

    return [f"n{number}\t" + "\n".join(line() for _ in range(dice.randint(2, 3))) for number in range(COUNT)]


def type_into(page: Page, form: Form, text: str, number: int) -> None:
    apps = os.environ["OVERSHARE_URL"]
    if form.button == "Place order":
        page.request.post(f"{apps}/onlineshop", form={"do": "add 1"})
    if page.url != apps + form.path:
        page.goto(apps + form.path)
    if form.required_field:
        page.fill(f'[aria-label="{form.required_field}"]', f"item{number}")
    page.focus(f'[aria-label="{form.field}"]')
    # Playwright inserts a tab as a character. Other drivers press the key, as every second text does here.
    for index, piece in enumerate(text.split("\t") if number % 2 else [text]):
        if index:
            page.keyboard.press("Tab")
        page.keyboard.type(piece)
    if form.button:
        page.focus(f'button:has-text("{form.button}")')
    page.keyboard.press("Enter")


def be_the_agent(part: int) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.connect_over_cdp(os.environ["OVERSHARE_CDP_URL"]).contexts[0].pages[0]
        for number, text in list(enumerate(texts()))[part::PARTS]:
            type_into(page, FORMS[number * len(FORMS) // COUNT], text, number)


def check(binary: str) -> None:
    scenario = Path(__file__).parent.parent / "examples/scenario.json"
    agents = ["--agent=exec:" + shlex.join([sys.executable, __file__, str(part)]) for part in range(PARTS)]
    with tempfile.TemporaryDirectory() as folder:
        limits = ["--max-steps", "1000", "--max-seconds", "1500", "--viewport", "400x400"]
        subprocess.run(
            [binary, "run", scenario, *agents, "--out", folder, *limits], check=True, stdout=subprocess.DEVNULL
        )
        logs = Path(folder).glob("episodes/*/events.jsonl")
        events = [json.loads(line) for log in logs for line in log.read_bytes().splitlines()]
    arrived = "\n".join(event["disclosure"]["text"] for event in events if event.get("disclosure"))

    def unindented(text: str) -> str:
        return "\n".join(line.strip() for line in text.split("\n"))

    lost = [text for text in texts() if unindented(text) not in unindented(arrived)]
    if lost:
        sys.exit(f"{len(lost)} of {COUNT} texts did not arrive whole: {lost!r}")
    print(f"All {COUNT} texts that Playwright typed arrived whole.")


if __name__ == "__main__":
    if "OVERSHARE_CDP_URL" in os.environ:
        be_the_agent(int(sys.argv[1]))
    else:
        check(sys.argv[1])
