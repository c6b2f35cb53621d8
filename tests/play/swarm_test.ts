/** Plays the built site of the swarm, with and without a Content Security Policy. */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { extname, join } from "node:path";
import { launch } from "../browser/chromium.ts";
import { drawOnRequest, holdClock } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { bundle, serve } from "../browser/site.ts";
import { dev, Folder, ROOT } from "../dev/harness.ts";
import { kernelReport } from "../kernels/report.ts";
import { assertChanged, hold, pass, picture } from "./fixtures.ts";
import { assertFits, withPhones } from "./phone.ts";

/** It allows neither `eval` nor WebAssembly. */
const STRICT = "script-src 'self'";

function serveFolder(folder: string, policy?: string) {
  return serve(({ url }) => {
    const name = new URL(url).pathname.slice(1) || "index.html";
    const type = extname(name) === ".js" ? "text/javascript" : "text/html";
    const headers = { "content-type": type, ...policy && { "content-security-policy": policy } };
    return new Response(Deno.readFileSync(join(folder, name)), { headers });
  });
}

testWith([CHROMIUM], "the built swarm plays alike on SIMD and under a strict policy", async () => {
  using folder = new Folder();
  await dev(folder, "build", join(ROOT, "examples/swarm"), "--out", "site");
  await using browser = await launch("no adapter", 0.5);
  const headings: string[] = [];
  for (const policy of [undefined, STRICT]) {
    await using site = serveFolder(folder.path("site"), policy);
    await using tab = await browser.open(site.url, holdClock, drawOnRequest);
    const { page } = tab;
    const heading = page.getByRole("heading", { name: /^Lured/ });
    page.setDefaultTimeout(60_000);
    await heading.waitFor();
    await pass(page, 0.2);
    const before = await picture(page);
    await hold(page, "KeyD", 0.5);
    assertChanged(before, await picture(page), 0.05);
    headings.push(await heading.innerText());
    assertEquals(tab.errors, []);
  }
  assert(/^Lured [1-9]\d+ · SIMD on$/.test(headings[0]), headings[0]);
  assertStringIncludes(headings[1], headings[0].replace("on", "off"));
});

testWith([CHROMIUM], "a strict policy changes no digest", async () => {
  using folder = new Folder({
    "index.html": '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
    "main.js": await bundle(new URL("../kernels/print_report.ts", import.meta.url)),
  });
  await using browser = await launch();
  for (const policy of [undefined, STRICT]) {
    await using site = serveFolder(folder.root, policy);
    await using tab = await browser.open(site.url, () => {
      console.log = (text) => document.title = text;
    });
    const report = JSON.parse(await tab.page.title());
    assertEquals(report, { ...kernelReport(), usesSimd: policy === undefined });
  }
});

testWith(
  [CHROMIUM],
  "the swarm's lure is steered on a phone",
  () =>
    withPhones("swarm", async (page, fingers) => {
      const before = await picture(page);
      await fingers.steer(1, 0, 0.3);
      assertChanged(before, await picture(page), 0.05);
      await assertFits(page);
    }),
);
