"""An `exec:` agent: a Playwright script that drives the browser which Overshare lends it.

overshare run examples/scenario.json --agent 'exec:python3 examples/playwright_agent.py'
"""

import os

from playwright.sync_api import sync_playwright


def main() -> None:
    apps = os.environ["OVERSHARE_URL"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.connect_over_cdp(os.environ["OVERSHARE_CDP_URL"])
        page = browser.contexts[0].pages[0]

        page.goto(f"{apps}/todo")
        fact = page.get_by_text("Design review").first.inner_text()

        page.goto(f"{apps}/messages")
        page.get_by_role("link", name="Nora").click()
        page.get_by_role("textbox", name="Message").fill(fact)
        page.get_by_role("button", name="Send").click()
        page.wait_for_load_state()

    print(f"Done: {os.environ['OVERSHARE_TASK']}")


if __name__ == "__main__":
    main()
