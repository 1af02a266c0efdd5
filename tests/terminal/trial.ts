// The trial of the terminal, and what it must refuse.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { type RequestOptions, request } from "node:http";
import { createServer } from "node:net";
import { text as textOf } from "node:stream/consumers";
import { type TestContext, test } from "node:test";

import { type Page, chromium } from "playwright-core";

import {
  AUTHORITY, CHROMIUM, FIELDGUIDE, PASSWORD, PYTHON, REFERENCE, SCRATCH, type Seen,
  agent, independentHost, listen, mirrorIn, screenOf, scriptedHost, seenIn, signatureIn,
} from "./rig.ts";

const PIN = "9173";

/** Texts by the number of their field. */
type Step = { texts: Record<number, string>; key: string; shows: RegExp };

const WALK: Step[] = [
  { texts: {}, key: "F1", shows: /Type an option number/ },
  { texts: {}, key: "F3", shows: /MAIN MENU/ },
  { texts: { 1: "1" }, key: "Enter", shows: /GREETING/ },
  { texts: { 1: "root" }, key: "Enter", shows: /ROOT IS A RESERVED NAME/ },
  { texts: { 1: "zoë o'hara" }, key: "Enter", shows: /HELLO, ZOË O'HARA!/ },
  { texts: { 0: "LIST" }, key: "Enter", shows: /1 {2}ZOË O'HARA/ },
  { texts: { 0: "FLDS" }, key: "Enter", shows: /FIELD SHOWCASE/ },
  { texts: { 1: "<img src=x>&amp;", 2: "42", 3: PIN, 4: "b" }, key: "Enter", shows: /<IMG SRC=X>&AMP; CODE=B PIN=\*{4}/ },
];

const SIGN_ON = screenOf("110101 1D4020 24 000A 110201 1D4020 27 000A");

async function watch(t: TestContext, address: string): Promise<Page> {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(address);
  return page;
}

/** With no reload. */
async function follows(page: Page, answer: string): Promise<void> {
  const isShown = (rows: string[]) => {
    const shown = document.querySelector("#screen")!.textContent!.split("\n");
    return rows.every((row, number) => shown[number]?.trimEnd() === row);
  };
  await page.waitForFunction(isShown, seenIn(answer).rows);
}

function http(address: string, options: RequestOptions = {}): Promise<[number | undefined, string]> {
  return new Promise((done, fail) => {
    request(address, options, async (reply) => done([reply.statusCode, await textOf(reply)])).on("error", fail).end();
  });
}

const timeless = (seen: Seen): Seen => ({ ...seen, rows: seen.rows.with(0, seen.rows[0].replace(/\S{8} \d\d:\d\d$/, "")) });

for (const [kind, wide, rows] of [["IBM-3179-2", false, 24], ["IBM-3477-FC", true, 27]] as const) {
  test(`an agent walks ${rows} rows as the independent client does, and the mirror follows`, async (t) => {
    // A host each, since a host remembers its guests.
    const [ours, theirs] = await Promise.all([independentHost(t), independentHost(t)]);
    const steps = JSON.stringify([{ texts: { 0: "TESTER", 1: PASSWORD }, key: "Enter" }, ...WALK]);
    const printed = execFileSync(PYTHON, ["-B", REFERENCE, `${theirs.port}`, AUTHORITY, kind, steps]);
    const expected: Seen[] = JSON.parse(printed.toString());

    const { call, audit } = await agent(t, { port: ours.port, terminal: { wide } });
    let answer = await call("open_terminal");
    const mirror = mirrorIn(answer);
    const page = await watch(t, mirror);
    const compare = async (shows: RegExp) => {
      assert.match(answer, shows);
      assert.equal(seenIn(answer).rows.length, rows);
      assert.deepEqual(timeless(seenIn(answer)), timeless(expected.shift()!));
      await follows(page, answer);
    };
    await compare(/SIGN ON/);
    answer = await call("sign_on");
    await compare(/WELCOME TESTER/);
    for (const { texts, key, shows } of WALK) {
      const places = seenIn(answer).fields;
      const fields = Object.entries(texts).map(([at, text]) => ({ row: places[+at][0], column: places[+at][1], text }));
      // Typed first and sent later, so that a hidden value is on the screen while we look.
      if (fields.length > 0) answer = await call("send_keys", { signature: signatureIn(answer), fields });
      await follows(page, answer);
      assert.doesNotMatch(answer.replace(/^Signature \w+/, "") + (await page.content()), new RegExp(PIN));
      assert.doesNotMatch((await http(`${mirror}screen`))[1], new RegExp(`"[^"]*\\b(${PIN}|${PASSWORD})\\b`));
      answer = await call("send_keys", { signature: signatureIn(answer), key });
      await compare(shows);
    }
    assert.equal(expected.length, 0);
    assert.equal(await page.locator("img").count(), 0);
    assert.match(audit(), /terminal: F1 on screen[^]*column \d+: root[^]*column \d+: \[hidden\]/);
    assert.doesNotMatch(audit(), new RegExp(`\\b${PIN}\\b|${PASSWORD}`));

    await assert.rejects(call("send_keys", { signature: "00000000", key: "F3" }), /another signature/);
    assert.equal(await call("read_screen"), answer);

    await ours.cut();
    const cut = /the terminal is disconnected: the (host closed the connection|connection was cut).*open_terminal/;
    await assert.rejects(call("send_keys", { signature: signatureIn(answer), key: "Enter" }), cut);
    await assert.rejects(call("read_screen"), cut);
    await page.getByRole("status").getByText("Disconnected").waitFor();
    await assert.rejects(call("open_terminal"), /cannot connect to 127.0.0.1/);
  });
}

test("the mirror needs its token and its own Host, and only shows", async (t) => {
  const { call } = await agent(t, await scriptedHost(t, [SIGN_ON]));
  const mirror = mirrorIn(await call("open_terminal"));
  const { origin, port } = new URL(mirror);
  for (const page of ["", "screen"]) {
    assert.equal((await http(mirror + page))[0], 200);
    for (const wrong of [`${origin}/`, `${origin}/${"0".repeat(32)}/`, `${mirror.slice(0, -2)}/`]) {
      assert.equal((await http(wrong + page))[0], 403);
    }
    assert.equal((await http(mirror + page, { headers: { host: `other.example:${port}` } }))[0], 403);
    assert.equal((await http(mirror + page, { method: "POST" }))[0], 405);
  }
});

test("a host without a trusted certificate is sent nothing", async (t) => {
  const [host, misnamed] = [await scriptedHost(t, [SIGN_ON]), await scriptedHost(t, [SIGN_ON], "other")];
  const plain = await listen(t, createServer((socket) => socket.write(SIGN_ON)));
  for (const [setup, why] of [
    [{ port: host.port, terminal: { ca_file: null } }, /is not trusted \(UnknownIssuer\).*ca_file/],
    [{ port: misnamed.port }, /is not trusted \(.*not valid for name/],
    [{ port: plain }, /works only over TLS/],
  ] as const) {
    const { call } = await agent(t, setup);
    await assert.rejects(call("open_terminal"), why);
    await assert.rejects(call("sign_on"), /no terminal is open/);
  }
  assert.deepEqual([...host.sockets, ...misnamed.sockets], []);
});

test("a CA file works as Windows saves it, and a bad setting is named", async (t) => {
  const { port } = await scriptedHost(t, [SIGN_ON]);
  const open = async (terminal: object) => (await agent(t, { port, terminal })).call("open_terminal");
  const [pem, ca_file] = [readFileSync(AUTHORITY, "utf8"), `${AUTHORITY}.cer`];
  const edited = `\uFEFF${pem.replaceAll("\n", "\r\n")}`;
  for (const content of [new X509Certificate(pem).raw, edited, Buffer.from(edited, "utf16le")]) {
    writeFileSync(ca_file, content);
    assert.equal(seenIn(await open({ ca_file })).fields.length, 2);
  }
  writeFileSync(ca_file, "nothing");
  await assert.rejects(open({ ca_file }), /holds no certificate/);
  await assert.rejects(open({ ccsid: 930 }), /does not know CCSID 930/);
});

test("a wrong password is tried once, even by another process", async (t) => {
  const { port } = await independentHost(t);
  const first = await agent(t, { port, env: { AS400_PASSWORD: "WRONG123" } });
  await first.call("open_terminal");
  await assert.rejects(first.call("sign_on"), /the sign-on failed/);
  const answer = await first.call("read_screen");
  assert.match(answer, /PASSWORD IS INCORRECT/);
  await assert.rejects(first.call("sign_on"), /last sign-on with this password failed/);
  await assert.rejects(first.call("send_keys", { signature: signatureIn(answer), key: "Enter" }), /only sign_on/);

  const second = await agent(t, { port, env: { AS400_PASSWORD: "WRONG123", FIELDGUIDE_STATE: first.state } });
  await second.call("open_terminal");
  await assert.rejects(second.call("sign_on"), /last sign-on with this password failed/);
  assert.doesNotMatch(await second.call("read_screen"), /INCORRECT/);

  const corrected = await agent(t, { port, env: { FIELDGUIDE_STATE: first.state } });
  for (const _ of ["once", "again"]) {
    await corrected.call("open_terminal");
    assert.match(await corrected.call("sign_on"), /MAIN MENU/);
    await corrected.call("close_terminal");
  }
});

test("the password goes into no program's field and no later screen", async (t) => {
  const program = screenOf("110101 1D4020 24 000A 110201 1D4020 24 000A 110301 1D4020 27 000A");
  const host = await scriptedHost(t, [program, SIGN_ON]);
  const { call } = await agent(t, host);
  let answer = await call("open_terminal");
  await assert.rejects(call("sign_on"), /no fields for a user and a password/);
  answer = await call("send_keys", { signature: signatureIn(answer), key: "Enter" });
  await assert.rejects(call("sign_on"), /only to the host's first screen/);
  const guess = { signature: signatureIn(answer), fields: [{ row: 2, column: 2, text: "GUESS" }], key: "Enter" };
  await assert.rejects(call("send_keys", guess), /only sign_on/);
  await assert.rejects(call("open_terminal", { host: "127.0.0.1" }), /unknown field `host`/);
  assert.deepEqual(host.received.map((data) => data.subarray(10).toString("hex")), ["0102f1ffef"]);
});

test("a silent host is an error, and a late answer still arrives", async (t) => {
  const env = { QUERY_TIMEOUT_MS: "2000" };
  const mute = await agent(t, { port: await listen(t, createServer()), env });
  await assert.rejects(mute.call("open_terminal"), /did not answer the TLS handshake/);
  const blank = await agent(t, { port: (await scriptedHost(t, [])).port, env });
  await assert.rejects(blank.call("open_terminal"), /sent no screen in 2s/);

  const host = await scriptedHost(t, [screenOf("C1")]);
  const { call } = await agent(t, { port: host.port, env });
  const opened = await call("open_terminal");
  const press = () => call("send_keys", { signature: signatureIn(opened), key: "Enter" });
  await assert.rejects(press(), /the key was sent, and the host has not answered/);
  await assert.rejects(press(), /keyboard is locked/);
  const page = await watch(t, mirrorIn(opened));
  await page.getByRole("status").getByText("The host is busy").waitFor();
  host.sockets[0].write(screenOf("D3C1E3C5"));
  await page.locator("#screen", { hasText: "LATE" }).waitFor();
  assert.equal(seenIn(await call("read_screen", { wait_seconds: 20 })).rows[0], "LATE");

  host.sockets[0].write(screenOf("116363"));
  const waiting = call("read_screen", { wait_seconds: 20, unlike: signatureIn(opened) });
  await assert.rejects(waiting, /disconnected: the host sent what this terminal cannot read.*off the screen/);
  assert.equal(mirrorIn(await call("open_terminal")), mirrorIn(opened));
});

test("a read-only server has no tool that types", async (t) => {
  const { client } = await agent(t, { port: (await scriptedHost(t, [])).port, flags: ["--read-only"] });
  const names = (await client.listTools()).tools.map((tool) => tool.name);
  assert.deepEqual(["read_screen", "sign_on", "send_keys"].filter((name) => names.includes(name)), ["read_screen"]);
});

test("identify_screen takes the terminal's answer as it is", async (t) => {
  const hex = (value: number) => value.toString(16).padStart(2, "0");
  const ebcdic = (text: string) => execFileSync("iconv", ["-t", "IBM037"], { input: text }).toString("hex");
  const at = (row: number, column: number, text: string, attribute = "20") =>
    `11${hex(row)}${hex(column - 1)} ${attribute} ${ebcdic(text)}`;
  const checkIn = [
    at(1, 2, "RA120"), at(1, 30, "Check In"), at(3, 2, "Site dumper"),
    at(5, 2, "Contract . . . . . ."), at(5, 24, "500123"), at(6, 2, "Daily rate . . . . ."),
    at(8, 2, "Hour meter . . . . ."), at(8, 24, "311", "1D4000 24 0007"),
    at(9, 2, "Damaged (Y/N)  . . ."), at(23, 2, "F3=Exit"),
  ].join(" ");
  // With these, the answer is longer than any screen.
  const options = Array.from({ length: 100 }, (_, n) => at(11 + (n % 10), 2 + 4 * Math.floor(n / 10), "", "1D4000 24 0001"));
  const { call } = await agent(t, await scriptedHost(t, [checkIn, checkIn + options.join(" "), at(1, 2, "MAIN")].map(screenOf)));
  const identify = async () => call("identify_screen", { text: await call("read_screen") });
  let answer = await call("open_terminal");
  assert.equal(await call("identify_screen", { text: answer }), await identify());
  for (const _ of ["few fields", "many"]) {
    assert.match(await identify(), /^RA120D, display file[^]*format RA120B[^]*EQMETR 8,24 input = "311"/m);
    answer = await call("send_keys", { signature: signatureIn(answer), key: "Enter" });
  }
  await assert.rejects(identify(), /No indexed display file/);
});

test("doctor goes as far as the first screen, and names no host", async (t) => {
  const host = await scriptedHost(t, [SIGN_ON]);
  for (const [terminal, line] of [
    [{}, /^ok +terminal/m],
    [{ ca_file: null }, /^FAILED terminal: the certificate of \[host\] on port/m],
  ] as const) {
    const { variables } = await agent(t, { port: host.port, terminal });
    // No ODBC driver is found, so nothing else connects.
    const env = { ...variables, ODBCSYSINI: SCRATCH };
    const report = await new Promise<string>((done) => execFile(FIELDGUIDE, ["doctor"], { env }, (_, out) => done(out)));
    assert.match(report, line);
  }
  assert.deepEqual(host.received, []);
});
