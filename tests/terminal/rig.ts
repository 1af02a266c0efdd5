// The hosts and the agent of the trial. Every server is our own, on loopback, and ends with its test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, type Server, type Socket, createServer } from "node:net";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import tls from "node:tls";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const { FIELDGUIDE, PYTHON, REFERENCE, SCRATCH, CHROMIUM } = process.env as Record<string, string>;
export const AUTHORITY = join(SCRATCH, "ca.pem");
export const PASSWORD = "TIGER742";

export type Seen = { rows: string[]; cursor: number[]; fields: [number, number, number, string | null][] };

export async function listen(t: TestContext, server: Server): Promise<number> {
  server.on("connection", (socket: Socket) => t.after(() => socket.on("error", () => {}).destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return (server.address() as AddressInfo).port;
}

/** The demo of mainframe-mocker. */
export async function independentHost(t: TestContext) {
  const spare = createServer();
  const port = await listen(t, spare);
  await once(spare.close(), "close");
  const host = spawn(join(dirname(PYTHON), "mfmock"), [
    ...["demo", "--protocol", "5250", "--host", "127.0.0.1", "--port", "0", "--users", `TESTER:${PASSWORD}`],
    ...["--tls-port", `${port}`, "--tls-cert", join(SCRATCH, "host.pem"), "--tls-key", join(SCRATCH, "host.key")],
  ], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => host.kill());
  await new Promise((ready, fail) => {
    createInterface(host.stdout).on("line", (line) => /listening.*tls=True/.test(line) && ready(line));
    host.on("exit", () => fail(new Error("the host did not start")));
  });
  return { port, cut: () => host.kill("SIGKILL") && once(host, "exit") };
}

/** A record that draws a new screen with these orders, in hexadecimal, and waits for a key. */
export function screenOf(orders: string): Buffer {
  const body = `12A0 0000 04 0000 03 0440 0411 0008 ${orders} 0452 0000`.replaceAll(" ", "");
  return Buffer.from(`${(body.length / 2 + 2).toString(16).padStart(4, "0")}${body}FFEF`, "hex");
}

/** Sends its first screen at once and another for each key, and then falls silent. */
export async function scriptedHost(t: TestContext, screens: Buffer[], name = "host") {
  const [cert, key] = ["pem", "key"].map((ending) => readFileSync(join(SCRATCH, `${name}.${ending}`)));
  const received: Buffer[] = [];
  const sockets: Socket[] = [];
  const server = tls.createServer({ cert, key }, (socket) => {
    const left = [...screens];
    const next = () => socket.write(left.shift() ?? "");
    sockets.push(socket.on("error", () => {}).on("data", (data: Buffer) => received.push(data) && next()));
    next();
  });
  return { port: await listen(t, server), received, sockets };
}

type Setup = { port: number; terminal?: object; env?: Record<string, string>; flags?: string[] };

/** The official client, on a server of its own. */
export async function agent(t: TestContext, { port, terminal, env, flags = [] }: Setup) {
  const own = mkdtempSync(join(SCRATCH, "user-"));
  const variables = {
    AS400_ADDRESS: "127.0.0.1",
    AS400_USER: "TESTER",
    AS400_PASSWORD: PASSWORD,
    FIELDGUIDE_SETTINGS: join(own, "settings.yaml"),
    FIELDGUIDE_STATE: own,
    ...env,
  };
  writeFileSync(variables.FIELDGUIDE_SETTINGS, JSON.stringify({ terminal: { port, ca_file: AUTHORITY, ...terminal } }));
  const client = new Client({ name: "system-test", version: "1" });
  const args = ["-C", join(SCRATCH, "tree"), "serve", "--tools", "screen", ...flags];
  await client.connect(new StdioClientTransport({ command: FIELDGUIDE, args, env: variables }));
  t.after(() => client.close());

  const call = async (name: string, values: Record<string, unknown> = {}): Promise<string> => {
    const result = await client.callTool({ name, arguments: values });
    const [{ text }] = result.content as { text: string }[];
    assert.ok(!text.toUpperCase().includes(variables.AS400_PASSWORD), text);
    if (result.isError) throw new Error(text);
    return text;
  };
  const audit = (): string => readFileSync(join(variables.FIELDGUIDE_STATE, "audit.log"), "utf8");
  return { client, call, audit, variables, state: variables.FIELDGUIDE_STATE };
}

export const signatureIn = (answer: string): string => answer.match(/^Signature (\w+)/)![1];
export const mirrorIn = (answer: string): string => answer.match(/http:\/\/127\.0\.0\.1:\S+$/)![0];

/** Reads a tool's answer as an agent would. */
export function seenIn(answer: string): Seen {
  const [above, text, below] = answer.split(/\n={81,}\n/);
  const fields = below.matchAll(/^row (\d+), column (\d+), length (\d+), [^:]+: (.*)$/gm);
  return {
    rows: text.split("\n"),
    cursor: above.match(/Cursor at row (\d+), column (\d+)/)!.slice(1).map(Number),
    fields: [...fields].map(([, row, column, length, value]) => [
      +row, +column, +length, value === "hidden" ? null : JSON.parse(value),
    ]),
  };
}
