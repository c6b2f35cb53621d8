import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { connect } from "node:net";
import { pathToFileURL } from "node:url";
import { generate } from "selfsigned";
import { Clients, from, get, metric, startTally, tempFolder, UPGRADE } from "./tally_fixtures.ts";

function siteFolder() {
  const folder = tempFolder();
  const site = `${folder.path}/site`;
  Deno.mkdirSync(`${site}/assets`, { recursive: true });
  const files = ["index.html", "game-0123abcd.js", "assets/a b.wasm", ".env", "../outside.txt"];
  for (const name of files) Deno.writeTextFileSync(`${site}/${name}`, `<${name}>`);
  return { ...folder, site };
}

const statusFor = async (port: number, origin: string, host?: string) =>
  (await get(port, "/", { ...UPGRADE, origin, ...host && { host } })).status;

Deno.test("only pages of this machine or of named sites may join, and other requests get 426", async () => {
  await using server = await startTally({ origins: ["https://Games.example/play/"] });
  for (const origin of ["http://localhost:8000", "http://[::1]", "https://games.example"]) {
    assertEquals(await statusFor(server.port, origin), 101, origin);
  }
  for (
    const origin of ["http://games.example", "null", "null", 'a"\tb\x9b31m', "http://192.0.2.1"]
  ) {
    assertEquals(await statusFor(server.port, origin, "192.0.2.1"), 403, origin);
  }
  assertEquals(
    server.lines.join("\n").match(/(?<=^Refused a page from ).*(?=\. To let it join)/gm),
    ['"http://games.example"', '"null"', '"a\\"\\tb\\u{9b}31m"', '"http://192.0.2.1"'],
  );
  assertEquals((await get(server.port, "/")).status, 426);
  assertEquals((await get(server.port, "/", { origin: "null" })).status, 403);
  assertEquals((await get(server.port, "/healthz?x")).text, "ok\n");
});

Deno.test("the server's own page may join, unless its name could have been rebound", async () => {
  using folder = siteFolder();
  await using server = await startTally({ site: folder.site });
  const cases = [
    ["http://192.0.2.1:8787", "192.0.2.1:8787", 101],
    ["http://[2001:db8::1]", "[2001:db8::1]", 101],
    ["https://game.example", "game.example", 101],
    ["http://rebound.example:8787", "rebound.example:8787", 403],
    ["http://192.0.2.9:8787", "192.0.2.1:8787", 403],
    ["https://other.example", "game.example", 403],
  ] as const;
  for (const [origin, host, status] of cases) {
    assertEquals(await statusFor(server.port, origin, host), status, origin);
  }
});

Deno.test("the log gives the page's address, if there is a site", async () => {
  using folder = siteFolder();
  await using withSite = await startTally({ site: folder.site });
  assertEquals(withSite.lines.slice(1), [`The page is at http://127.0.0.1:${withSite.port}/`]);
  await using without = await startTally();
  assertEquals(without.lines.slice(1), []);
});

Deno.test("the site is served with its types and caching, and nothing outside it is", async () => {
  using folder = siteFolder();
  await using server = await startTally({ site: pathToFileURL(folder.site) });
  const summary = async (path: string) => {
    const { text, headers } = await get(server.port, path);
    return [text, headers["content-type"], headers["cache-control"]];
  };
  assertEquals(await summary("/?room=a"), ["<index.html>", "text/html;charset=utf-8", "no-cache"]);
  assertEquals(await summary("/assets/a%20b.wasm"), [
    "<assets/a b.wasm>",
    "application/wasm",
    "no-cache",
  ]);
  assertEquals(await summary("/game-0123abcd.js"), [
    "<game-0123abcd.js>",
    "text/javascript",
    "public, max-age=31536000, immutable",
  ]);
  const etag = (await get(server.port, "/")).headers.etag!;
  assertEquals((await get(server.port, "/", { "if-none-match": etag })).status, 304);
  assertEquals((await get(server.port, "/", { range: "bytes=1-5" })).text, "index");
  assertEquals((await get(server.port, "/", { range: "bytes=5-1" })).text, "<index.html>");
  for (
    const path of [
      "/../outside.txt",
      "/%2e%2e/outside.txt",
      "/..%2foutside.txt",
      "/.env",
      "/%",
      "/%00",
    ]
  ) {
    assertEquals((await get(server.port, path)).status, 404, path);
  }
  Deno.removeSync(`${folder.site}/index.html`);
  await assertRejects(() => get(server.port, "/"));
  assertEquals((await get(server.port, "/healthz")).status, 200);
  await assertRejects(
    () => startTally({ site: folder.site, store: `${folder.site}/a.db` }),
    Error,
    "anyone can read",
  );
});

Deno.test("metrics escape the names of rooms, and only the named addresses may read them", async () => {
  await using server = await startTally({ rooms: 2 });
  await using clients = new Clients();
  await clients.enter(`${server.url}?room=${encodeURIComponent('a"} 9\\')}`);
  const { text, headers } = await get(server.port, "/metrics");
  assertStringIncludes(headers["content-type"]!, "text/plain; version=0.0.4");
  assertStringIncludes(text, '\nbasalt_room_players{room="a\\"} 9\\\\"} 1\n');
  const form = /^(# (HELP|TYPE) \w+ .+|\w+(\{\w+="([^"\\]|\\.)*"\})? [\d.e+-]+)$/;
  for (const line of text.trimEnd().split("\n")) assert(form.test(line), line);
  assertEquals([await metric(server.port, "joins_total"), await metric(server.port, "rooms")], [
    1,
    2,
  ]);
  for (const headers of [from("127.0.0.1"), { host: "rebound.example" }]) {
    assertEquals((await get(server.port, "/metrics", headers)).status, 403);
  }
  await using proxied = await startTally({
    trustedProxies: ["127.0.0.1"],
    metricsFrom: ["10.0.0.0/8"],
  });
  const statuses = [from("10.1.2.3"), from("10.1.2.3, 203.0.113.1"), {}]
    .map(async (headers) => (await get(proxied.port, "/metrics", headers)).status);
  assertEquals(await Promise.all(statuses), [200, 403, 403]);
});

function newCertificate(keyType: "ec" | "rsa") {
  return generate([{ name: "commonName", value: "localhost" }], {
    keyType,
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  });
}

for (const keyType of ["ec", "rsa"] as const) {
  Deno.test(`it serves wss from an ${keyType} certificate and its key`, async () => {
    using folder = tempFolder();
    const pems = await newCertificate(keyType);
    const tls = { cert: `${folder.path}/cert.pem`, key: `${folder.path}/key.pem` };
    Deno.writeTextFileSync(tls.cert, pems.cert);
    await assertRejects(() => startTally({ tls }), Error, "Cannot use the certificate");
    Deno.writeTextFileSync(tls.key, "not a key");
    await assertRejects(() => startTally({ tls }), Error, "Cannot use the certificate");
    const other = await newCertificate("ec");
    Deno.writeTextFileSync(tls.key, other.private);
    await assertRejects(() => startTally({ tls }), Error, "the key is not that of the certificate");
    Deno.writeTextFileSync(tls.key, pems.private);
    Deno.writeTextFileSync(tls.cert, `${pems.cert}\n${other.cert}`);

    await using server = await startTally({ tls });
    await using clients = new Clients();
    assert(server.url.startsWith("wss://127.0.0.1:"));
    await assertRejects(() => get(server.port, "/healthz"));
    const ann = await clients.enter(server.url, { ca: pems.cert });
    ann.client.send(4);
    await clients.until(() => ann.tally().total === 4);
    assertEquals(server.count(/joined from 127.0.0.1$/), 1);

    await using impatient = await startTally({ tls, limits: { timeout: 0.3 } });
    const silent = connect(impatient.port, "127.0.0.1").on("error", () => {}).resume();
    await clients.until(() => silent.closed);
  });
}
