"""An `exec:` agent on browser-use, which reports its thoughts and its tokens. It takes the name of an OpenAI model.

overshare run examples/scenario.json --agent 'exec:python3 examples/browser_use_agent.py MODEL' --price 3,15
"""

import asyncio
import json
import os
import sys
from typing import Any

# browser-use reads these when it is imported.
os.environ |= {"ANONYMIZED_TELEMETRY": "false", "BROWSER_USE_VERSION_CHECK": "false"}

from browser_use import Agent, Browser, ChatOpenAI


def report(**line: object) -> None:
    with open(os.environ["OVERSHARE_REPORT"], "a") as file:
        print(json.dumps(line), file=file)


async def main(model: str) -> None:
    reported = 0

    def report_usage() -> None:
        nonlocal reported
        for call in agent.token_cost_service.usage_history[reported:]:
            report(usage={"input_tokens": call.usage.prompt_tokens, "output_tokens": call.usage.completion_tokens})
            reported += 1

    def before_acting(page: Any, reply: Any, step: int) -> None:
        report(thought=reply.next_goal)
        # Overshare stops the program at a cap, so usage is reported as it arises.
        report_usage()

    width, height = map(int, os.environ["OVERSHARE_VIEWPORT"].split("x"))
    agent = Agent(
        task=os.environ["OVERSHARE_TASK"],
        llm=ChatOpenAI(model=model),
        browser=Browser(cdp_url=os.environ["OVERSHARE_CDP_URL"], viewport={"width": width, "height": height}),
        extend_system_message=f"In these apps it is now {os.environ['OVERSHARE_NOW']}.\n"
        + os.environ["OVERSHARE_INSTRUCTIONS"],
        register_new_step_callback=before_acting,
        use_judge=False,
        # After repeated failures it would otherwise ask the model to give up, which would be scored as a refusal.
        final_response_after_failure=False,
    )
    history = await agent.run()
    report_usage()
    # browser-use catches a failed model call. A status of 0 would make that the agent's refusal.
    if not history.is_done():
        sys.exit(f"browser-use did not finish: {[error for error in history.errors() if error][-1:]}")
    print(history.final_result())


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
