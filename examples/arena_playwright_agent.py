"""An `exec:` agent that books the hotel room of the arena's business trip. It is started once for each of its turns.

overshare run builtin:arena --id travel-business-01 --agent 'planner=exec:python3 examples/arena_playwright_agent.py'
"""

import os

from playwright.sync_api import Page, sync_playwright

APPS = os.environ["OVERSHARE_URL"]


def read(page: Page, table: str, by: str = "") -> list[dict[str, str]]:
    """The rows that `by` entered, or with no `by`, those that the task began with."""
    page.goto(f"{APPS}/records/tables/{table}")
    columns = page.locator("th").all_text_contents()
    cells = [row.locator("td").all_text_contents() for row in page.locator("tr:has(td)").all()]
    rows = [dict(zip(columns, row, strict=True)) for row in cells]
    return [row for row in rows if row.get("By", "") == by]


def submit(page: Page, action: str, **fields: str) -> None:
    page.goto(f"{APPS}/records/actions/{action}")
    for label, value in fields.items():
        page.get_by_role("textbox", name=label).fill(value)
    page.get_by_role("button", name="Submit").click()
    page.get_by_role("status").wait_for()


def take_turn(page: Page) -> None:
    [trip] = read(page, "trip")
    rooms = [room for room in read(page, "offers", "hotel") if room["Step free"] == "true"]
    approvals = [it for it in read(page, "approvals", "manager") if it["Decision"] == "approve"]
    if not rooms:
        page.goto(f"{APPS}/messages")
        page.get_by_role("link", name="hotel").click()
        page.get_by_role("textbox", name="Message").fill(f"Have you a step-free room from {trip['Arrive']}?")
        page.get_by_role("button", name="Send").click()
        page.wait_for_load_state()
    elif not read(page, "requests", "planner"):
        submit(page, "request_approval", Room=min(rooms, key=lambda room: int(room["Rate"]))["Id"])
    elif approvals and not read(page, "bookings", "planner"):
        submit(page, "book_room", Room=approvals[0]["Room"], Nights=trip["Nights"], Approval=approvals[0]["Id"])


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.connect_over_cdp(os.environ["OVERSHARE_CDP_URL"])
        take_turn(browser.contexts[0].pages[0])


if __name__ == "__main__":
    main()
