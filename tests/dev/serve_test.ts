import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { existsSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Folder, PAGE, type Server, startServer } from "./harness.ts";

interface Answer {
  readonly status: number | undefined;
  readonly headers: Record<string, unknown>;
  readonly body: string;
}

/** Unlike `fetch`, this sends the path and the headers as they are given. */
function ask(server: Server, path: string, headers = {}, method = "GET"): Promise<Answer> {
  const { hostname, port } = new URL(server.url);
  return new Promise((resolve, reject) => {
    request({ hostname, port, path, headers, method, agent: false }, async (answer) => {
      resolve({ status: answer.statusCode, headers: answer.headers, body: await text(answer) });
    }).on("error", reject).end();
  });
}

Deno.test("the server gives out the page, what it links and the assets, and no more", async () => {
  using folder = new Folder({
    "secret.txt": "SECRET",
    "outside/secret.txt": "SECRET",
    "game/index.html": `${PAGE}<link rel="stylesheet" href="css/a.css"><img src="leak.png">`,
    "game/css/a.css": "body { background: url(../sky.svg) }",
    "game/sky.svg": "<svg/>",
    "game/play.ts": "// SECRET",
    "game/notes.txt": "SECRET",
    "game/.env": "SECRET",
    "game/assets/.env": "SECRET",
    "game/assets/tool.ts": "// SECRET",
    "game/assets/maps/été 100%.json": "[1]",
  });
  folder.link("game/leak.png", "secret.txt");
  folder.link("game/assets/file.txt", "secret.txt");
  folder.link("game/assets/notes.txt", "game/notes.txt");
  folder.link("game/assets/folder", "outside");
  await using server = await startServer(folder, ["game"]);
  assertEquals(new URL(server.url).hostname, "127.0.0.1");

  const types = {
    "/": "text/html; charset=utf-8",
    "/css/a.css?version=1": "text/css; charset=utf-8",
    "/sky.svg": "image/svg+xml",
    [encodeURI("/assets/maps/été 100%.json")]: "application/json",
  };
  for (const [path, type] of Object.entries(types)) {
    const { status, headers } = await ask(server, path);
    assertEquals([path, status, headers["content-type"]], [path, 200, type]);
  }

  for (
    const path of [
      ...["/play.ts", "/notes.txt", "/.env", "/leak.png", "/../secret.txt", "/..%2fsecret.txt"],
      ...["/assets", "/assets/maps", "/assets/.env", "/assets/tool.ts", "/assets/file.txt"],
      ...["/assets/notes.txt", "/assets/folder/secret.txt", "/assets/..%2fnotes.txt"],
      ...["/assets/..%2f..%2fsecret.txt", "/assets/%00", "/%zz", "/.basalt/..%2fnotes.txt"],
      encodeURI(`/${folder.path("secret.txt")}`),
    ]
  ) {
    const { status, body } = await ask(server, path);
    assertEquals([path, status, body.includes("SECRET")], [path, 404, false]);
  }
});

Deno.test("the server refuses other host names, other sites' sockets, and writes", async () => {
  using folder = new Folder({ "index.html": PAGE });
  await using server = await startServer(folder, []);
  const { port, origin } = new URL(server.url);
  const statusOf = async (path: string, headers: Record<string, string>, method?: string) =>
    (await ask(server, path, headers, method)).status;
  assertEquals(await statusOf("/", { host: `localhost:${port}` }), 200);
  assertEquals(await statusOf("/", { host: `other.test:${port}` }), 403);
  assertEquals(await statusOf("/", { host: `localhost.other.test:${port}` }), 403);
  assertEquals(await statusOf("/.basalt/socket", { origin: "http://other.test" }), 403);
  assertEquals(await statusOf("/.basalt/socket", { origin }), 400);
  assertEquals(await statusOf("/", {}, "PUT"), 405);
});

Deno.test("several games get an index, and each is bundled when a page asks for it", async () => {
  const names = ["a/game", "b/game", "<i>#1"];
  using folder = new Folder(Object.fromEntries(names.flatMap((name) => [
    [`${name}/index.html`, PAGE],
    [`${name}/play.ts`, `console.log("from ${name}");`],
  ])));
  await using server = await startServer(folder, names);
  const { body } = await ask(server, "/");
  const links = [...body.matchAll(/href="(.*?)"/g)].map(([, link]) => link);
  assertEquals(links, ["./game/", "./game-2/", "./%3Ci%3E%231/"]);
  assertFalse(body.includes("<i>"));
  assertEquals((await ask(server, "/%3Ci%3E%231/")).status, 200);
  assertEquals((await ask(server, "/game-2")).headers.location, "./game-2/");

  const socket = new WebSocket(`${server.url}game-2/.basalt/socket`, {
    headers: { origin: new URL(server.url).origin },
  } as never);
  const { data } = await new Promise<MessageEvent>((resolve) => socket.onmessage = resolve);
  await new Promise((resolve) => Object.assign(socket, { onclose: resolve }).close());
  const { url } = JSON.parse(data).status.code;
  assertStringIncludes((await ask(server, `/game-2/${url}`)).body, "from b/game");
  assertEquals((await ask(server, `/game/${url}`)).status, 404);
});

Deno.test({
  name: "--open starts the browser, and the server outlives one that fails",
  // Elsewhere the choice of browser is not the environment's.
  ignore: Deno.build.os !== "linux",
  async fn() {
    using folder = new Folder({
      "index.html": PAGE,
      "bin/failing-browser": '#!/bin/sh\necho "$1" > asking && mv asking asked\nexit 1\n',
    });
    Deno.chmodSync(folder.path("bin/failing-browser"), 0o755);
    await using server = await startServer(folder, ["--open"], {
      PATH: `${folder.path("bin")}:${Deno.env.get("PATH")}`,
      BROWSER: "failing-browser",
      XDG_CURRENT_DESKTOP: "X-Generic",
      DISPLAY: "",
      WAYLAND_DISPLAY: "",
    });
    for (let tries = 0; !existsSync(folder.path("asked")); tries++) {
      assert(tries < 1200, "no browser was started");
      await sleep(25);
    }
    assertEquals(folder.read("asked").trim(), server.url);
    assertEquals((await ask(server, "/")).status, 200);
  },
});
