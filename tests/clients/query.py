"""The official Python client prints what execute_sql answers. Arguments: a query, then the server's command."""

import asyncio
import os
import sys

from client import call
from mcp import Client, StdioServerParameters


async def main(sql: str, command: str, *arguments: str) -> None:
    async with Client(StdioServerParameters(command=command, args=list(arguments), env=dict(os.environ))) as client:
        print(await call(client, "execute_sql", sql=sql))


asyncio.run(main(*sys.argv[1:]))
