"""The official Python client maps a concept, reads the guide and gets a table's knowledge."""

import asyncio
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters
from mcp.types import TextContent, TextResourceContents

REVISION = "2026-07-28"


async def call(client: Client, name: str, **values: str) -> str:
    result = await client.call_tool(name, values)
    content = result.content[0]
    assert isinstance(content, TextContent) and not result.is_error, f"{name}: {content}"
    return content.text


async def main(command: str, folder: str, concept: str, table: str) -> None:
    async with Client(StdioServerParameters(command=command, args=["-C", folder, "serve"])) as client:
        assert client.protocol_version == REVISION, client.protocol_version
        assert "map_concept" in [tool.name for tool in (await client.list_tools()).tools]
        await call(client, "map_concept", concept=concept)
        written = Path(folder, "guides", concept.replace(" ", "-") + ".md").read_text(encoding="utf-8")
        assert table in written, written
        # The comment at a guide's end is not served.
        body = written.split("<!-- fieldguide format")[0].strip()
        assert body in await call(client, "get_guide", concept=concept)
        resource = (await client.list_resources()).resources[0]
        served = (await client.read_resource(resource.uri)).contents[0]
        assert isinstance(served, TextResourceContents) and body in served.text
        knowledge = await call(client, "get_knowledge_by_database_object", schema_name="", table_name=table)
        assert f"inserts into {table}" in knowledge, knowledge
    print(f'The Python client mapped "{concept}" on {REVISION}.')


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
