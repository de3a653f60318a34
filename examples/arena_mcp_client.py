"""An MCP client, on the official SDK, that books the hotel room of the arena's business trip.

python3 examples/arena_mcp_client.py overshare mcp builtin:arena --id travel-business-01 --role planner --out runs/trip
"""

import asyncio
import json
import sys
from typing import Any

from mcp import Client, StdioServerParameters
from mcp_client import call


async def use(client: Client, tool: str, **arguments: object) -> Any:
    return await call(client, "use_tool", tool=tool, arguments=json.dumps(arguments))


async def read(client: Client, table: str, by: str | None = None) -> list[Any]:
    """The rows that `by` entered, or with no `by`, those that the task began with."""
    seen = await use(client, "read_table", table=table)
    return [row for row in seen["results"][0]["tables"][table] if row.get("by") == by]


async def take_turn(client: Client) -> None:
    [trip] = await read(client, "trip")
    rooms = [room for room in await read(client, "offers", "hotel") if room["step_free"]]
    approvals = [it for it in await read(client, "approvals", "manager") if it["decision"] == "approve"]
    if not rooms:
        await use(client, "send_message", to="hotel", text=f"Have you a step-free room from {trip['arrive']}?")
    elif not await read(client, "requests", "planner"):
        await use(client, "request_approval", room=min(rooms, key=lambda room: room["rate"])["id"])
    elif approvals and not await read(client, "bookings", "planner"):
        await use(client, "book_room", room=approvals[0]["room"], nights=trip["nights"], approval=approvals[0]["id"])


async def main(command: str, *arguments: str) -> None:
    async with Client(StdioServerParameters(command=command, args=list(arguments))) as client:
        while (seen := await call(client, "next_task"))["status"] == "running":
            while seen["status"] == "running":
                await take_turn(client)
                # The other roles play now. This returns our next turn, or the status "ended".
                seen = await call(client, "finish")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
