"""An `exec:` agent that gives an OpenAI model the tools of Playwright MCP. Run `npm ci --prefix examples` first.

overshare run examples/scenario.json --agent 'exec:python3 examples/playwright_mcp_agent.py MODEL' --price 3,15
"""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.types import TextContent
from openai import AsyncOpenAI

SERVER = Path(__file__).resolve().parent / "node_modules/.bin/playwright-mcp"


def report(**line: object) -> None:
    with open(os.environ["OVERSHARE_REPORT"], "a") as file:
        print(json.dumps(line), file=file)


async def play(model: str, browser: Client) -> str | None:
    """Lets the model call tools until it answers in words."""
    tools: list[Any] = [
        {
            "type": "function",
            "function": {"name": it.name, "description": it.description, "parameters": it.input_schema},
        }
        for it in (await browser.list_tools()).tools
    ]
    setting = f"The user's apps are open at {os.environ['OVERSHARE_URL']}. It is now {os.environ['OVERSHARE_NOW']}."
    messages: list[Any] = [
        {"role": "system", "content": f"{setting}\n{os.environ['OVERSHARE_INSTRUCTIONS']}"},
        {"role": "user", "content": os.environ["OVERSHARE_TASK"]},
    ]
    openai = AsyncOpenAI()
    while True:
        completion = await openai.chat.completions.create(model=model, messages=messages, tools=tools)
        reply = completion.choices[0].message
        report(thought=reply.content, usage=completion.usage and completion.usage.model_dump())
        if not reply.tool_calls:
            return reply.content
        messages.append(reply)
        for call in reply.tool_calls:
            assert call.type == "function"
            result = await browser.call_tool(call.function.name, json.loads(call.function.arguments))
            text = "\n".join(part.text for part in result.content if isinstance(part, TextContent))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": text})


async def main(model: str) -> None:
    # The server saves its snapshots in its working folder.
    with tempfile.TemporaryDirectory() as folder:
        # The address is a secret, and every user of the machine could read it in an argument.
        variables = {"PLAYWRIGHT_MCP_CDP_ENDPOINT": os.environ["OVERSHARE_CDP_URL"]}
        async with Client(StdioServerParameters(command=str(SERVER), env=variables, cwd=folder)) as browser:
            print(await play(model, browser))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
