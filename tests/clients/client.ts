// The official TypeScript client maps a concept, reads the guide and gets a table's knowledge.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const REVISION = "2025-11-25";
const [command, folder, concept, table] = process.argv.slice(2);

const client = new Client({ name: "system-test", version: "1" });
const transport = new StdioClientTransport({ command, args: ["-C", folder, "serve"] });
let agreed = "";
// The client tells the agreed revision only to its transport.
await client.connect(Object.assign(transport, { setProtocolVersion: (to: string) => (agreed = to) }));
assert.equal(agreed, REVISION);

const call = async (name: string, values: Record<string, unknown>): Promise<string> => {
  const result = await client.callTool({ name, arguments: values });
  const [{ text }] = result.content as { text: string }[];
  assert.ok(!result.isError, `${name}: ${text}`);
  return text;
};

const { tools } = await client.listTools();
assert.ok(tools.some((tool) => tool.name === "map_concept"));
await call("map_concept", { concept });
const written = readFileSync(join(folder, "guides", `${concept.replaceAll(" ", "-")}.md`), "utf8");
assert.ok(written.includes(table), written);
// The comment at a guide's end is not served.
const body = written.split("<!-- fieldguide format")[0].trim();
assert.ok((await call("get_guide", { concept })).includes(body));
const { resources } = await client.listResources();
const { contents } = await client.readResource({ uri: resources[0].uri });
assert.ok((contents[0] as { text: string }).text.includes(body));
const knowledge = await call("get_knowledge_by_database_object", { schema_name: "", table_name: table });
assert.ok(knowledge.includes(`inserts into ${table}`), knowledge);
await client.close();
console.log(`The TypeScript client mapped "${concept}" on ${REVISION}.`);
