// A reviewer's way through the pages that `site` writes, with no network.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1360, height: 760 }, offline: true });
const faults: string[] = [];
page.on("pageerror", error => faults.push(error.message));
page.on("request", request => request.url().startsWith("file:") || faults.push(request.url()));

await page.goto(pathToFileURL(`${folder}/index.html`).href);
await page.locator("article").getByRole("link", { name: "rental contracts" }).click();
assert.equal(await page.title(), "rental contracts");
assert.match(await page.locator("article").innerText(), /<script>document.title = 1<\/script>/);
assert.equal(await page.locator("article img, article script").count(), 0);

// A citation opens its claim, with the verdict and the lines.
await page.locator("article td").getByRole("link", { name: "RA200R", exact: true }).first().click();
const claim = page.locator(".claim:target");
assert.match(await claim.innerText(), /RA200R updates RACTHP\s+confirmed by the graph/);
assert.match(await claim.locator(".cited").first().innerText(), /update/i);
const place = (await claim.boundingBox())!;
assert.ok(place.y >= 0 && place.y < 760, "the claim is in view");

const diagram = page.locator("svg.diagram");
assert.ok((await diagram.boundingBox())!.height > 50);
assert.match((await diagram.textContent())!, /RACTHP/);

const shown = () => page.locator(".claim:visible").count();
const all = await shown();
await page.getByRole("searchbox").fill("trigger racthp");
assert.ok((await shown()) > 0 && (await shown()) < all / 4);
await page.getByRole("searchbox").fill("");

const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const light = await background();
await page.getByRole("button", { name: "Light / dark" }).click();
assert.notEqual(await background(), light);
await page.getByRole("button", { name: "Light / dark" }).click();
assert.equal(await background(), light);
await page.emulateMedia({ colorScheme: "dark" });
await page.evaluate(() => sessionStorage.clear());
await page.reload();
assert.notEqual(await background(), light);

assert.deepEqual(faults, []);
await browser.close();
console.log("The pages work in Chromium.");
