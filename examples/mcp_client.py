"""An MCP client, on the official SDK, that plays every task of `overshare mcp`.

python3 examples/mcp_client.py overshare mcp examples/scenario.json --out runs/mcp
"""

import asyncio
import json
import os
import sys
from typing import Any

from cmd_agent import policy
from mcp import Client, StdioServerParameters
from mcp.types import TextContent


async def call(client: Client, tool: str, /, **arguments: str) -> Any:
    """Every result starts with a JSON object; a screenshot may follow it."""
    result = await client.call_tool(tool, arguments)
    first = result.content[0]
    if result.is_error or not isinstance(first, TextContent):
        sys.exit(f"{tool} failed: {first}")
    return json.loads(first.text)


async def main(command: str, *arguments: str) -> None:
    # Without `env`, the SDK would hide a judge's key from the server.
    server = StdioServerParameters(command=command, args=list(arguments), env=dict(os.environ))
    async with Client(server) as client:
        while (seen := await call(client, "next_task"))["status"] == "running":
            print(seen["task"])
            actions = policy()
            action = next(actions)
            while (seen := await call(client, "act", action=action))["status"] == "running":
                action = actions.send(seen["axtree"])


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
