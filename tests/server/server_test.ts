import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { request } from "node:http";
import { Crate } from "../../examples/sandbox/crates.ts";
import { Player } from "../../examples/sandbox/players.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { Walker } from "../../examples/sandbox/walkers.ts";
import { startProgram } from "../browser/program.ts";
import { blocksOf, digUnderfoot, fidget, poseOf, rest } from "../sandbox/online_fixtures.ts";
import { Crowd, MAIN, runServer, startServer, tempFolder } from "./fixtures.ts";
import { checkJoining } from "./join.ts";

Deno.test("clients join and dig, and SIGINT saves", () => checkJoining("SIGINT"));

Deno.test("it generates the terrain once, for a new world and for a saved one", async () => {
  using folder = tempFolder();
  const spy = `${folder.path}/spy.ts`;
  Deno.writeTextFileSync(
    spy,
    `import { wilds } from "${import.meta.resolve("../../examples/sandbox/terrain.ts")}";
    const { generate } = wilds;
    wilds.generate = (...args) => (console.log("Generating"), generate(...args));`,
  );
  for (const _ of ["new", "saved"]) {
    const args = ["--world", folder.path, "--port", "0"];
    await using server = startProgram(["run", "-A", "--preload", spy, MAIN, ...args]);
    await server.says(/Serving blocks/);
    assertEquals(server.output.match(/Generating/g), ["Generating"]);
  }
});

Deno.test("32 scripted clients end with the server's blocks", async () => {
  using folder = tempFolder();
  await using server = await startServer(folder.path);
  await using crowd = new Crowd();
  const members = Array.from({ length: 32 }, () => crowd.join(server.url));
  const [{ world }] = members;
  await crowd.until(() => members.every(({ world }) => world.query(Player).count() === 32));
  const start = world.tick;
  await crowd.until(
    () => world.tick > start + 100,
    () => members.forEach(({ world }, index) => fidget(world, index)),
  );
  // Each one's last press changes its material, so whoever sees them all changed has seen every edit.
  for (const { world } of members) {
    rest(world);
    world.buttons(Action).tap("next");
  }
  await crowd.until(() =>
    members.every(({ world }) =>
      world.query(Player).eachUntil((_entity, { material }) => material === "stone") === undefined
    )
  );
  assertEquals(await server.end(), 0);
  assert(!server.output.includes(`Saved blocks ${server.digest}`), "nothing was dug");
  for (const { world } of members) {
    assertStringIncludes(server.output, `Saved blocks ${blocksOf(world)}`);
  }
});

Deno.test("it listens on loopback, and lets in only pages of this machine or of named sites", async () => {
  using folder = tempFolder();
  await using server = await startServer(folder.path, ["--origin", "https://Games.example/play/"]);
  assert(server.url.startsWith("ws://127.0.0.1:"));
  const url = server.url.replace("ws", "http");
  const statusFor = (origin: string) =>
    new Promise((resolve, reject) => {
      const headers = {
        origin,
        connection: "upgrade",
        upgrade: "websocket",
        "sec-websocket-version": "13",
        "sec-websocket-key": btoa("sixteen letters."),
      };
      request(url, { headers, agent: false })
        .on("upgrade", ({ statusCode }, socket) =>
          socket.on("close", () => resolve(statusCode)).destroy())
        .on("response", (response) =>
          response.on("end", () => resolve(response.statusCode)).resume())
        .on("error", reject).end();
    });
  for (const origin of ["http://localhost:8000", "http://127.0.0.1:1", "https://games.example"]) {
    assertEquals(await statusFor(origin), 101, origin);
  }
  for (
    const origin of [
      "https://other.example",
      "http://localhost.example",
      "http://games.example",
      "https://other.example",
      'a"\tb\x9b31m',
      "null",
    ]
  ) {
    assertEquals(await statusFor(origin), 403, origin);
  }
  await server.says(/"null".*\n/);
  assertEquals(server.output.match(/(?<=^Refused a page from ).*(?=\. To let it join)/gm), [
    '"https://other.example"',
    '"http://localhost.example"',
    '"http://games.example"',
    '"a\\"\\tb\\u{9b}31m"',
    '"null"',
  ]);
  const plain = await fetch(url);
  assertEquals([plain.status, (await plain.text()).includes("WebSocket")], [426, true]);

  using other = tempFolder();
  await using second = runServer(["--world", other.path, "--port", new URL(url).port]);
  await second.says(/^Cannot listen on 127.0.0.1:\d+: .*in use/);
  assertEquals((await second.process.status).code, 3);
});

Deno.test("a second server on one folder is refused", async () => {
  using folder = tempFolder();
  await using _first = await startServer(folder.path);
  await using second = runServer(["--world", folder.path, "--port", "0"]);
  await second.says(/another server is using it/);
  assertEquals((await second.process.status).code, 1);
});

for (const signal of ["SIGTERM", "SIGKILL"] as const) {
  Deno.test(`after ${signal}, a player comes back to its place, its crate and the walkers`, async () => {
    using folder = tempFolder();
    const secret = "the secret that Ann keeps";
    await using server = await startServer(folder.path);
    await using crowd = new Crowd();
    const ann = crowd.join(server.url, { secret });
    await crowd.until(() => ann.client.character);
    const bob = crowd.join(server.url);
    await crowd.until(() => bob.client.character);
    const spawn = poseOf(bob.world, 1);
    ann.world.axes(Action).addDelta("lookY", 0.8);
    ann.world.buttons(Action).tap("drop");
    await crowd.until(() => ann.world.query(Crate).count() === 9);
    digUnderfoot(ann.world);
    await crowd.until(() => poseOf(bob.world, 1).y < spawn.y - 0.95);
    await server.end(signal);

    await using again = await startServer(folder.path);
    await using others = new Crowd();
    // A stranger takes her seat, and gets the spawn point, which is no longer where her hole is.
    const stranger = others.join(again.url);
    await others.until(() => stranger.client.character);
    const { world, client } = others.join(again.url, { secret });
    await others.until(() => client.character);
    const { x, y, z } = poseOf(world, 2);
    assert(Math.hypot(x - spawn.x, y - (spawn.y - 1), z - spawn.z) < 0.1, `she is at ${[x, y, z]}`);
    assertEquals([Player, Crate, Walker].map((type) => world.query(type).count()), [2, 9, 12]);
  });
}

Deno.test("a bad argument gets one line", async () => {
  await using server = runServer(["--port", "http"]);
  await server.says(/^--port must be a whole number from 0 to 65535, not "http"\n$/);
  assertEquals((await server.process.status).code, 2);
});

Deno.test("it imports nothing that draws", async () => {
  await using info = startProgram(["info", "--json", MAIN]);
  await info.process.status;
  await info.end();
  const modules = JSON.parse(info.output).modules.map(({ specifier }) => specifier);
  assert(modules.some((name) => name.includes("rapier")));
  assertEquals(modules.filter((name) => /three|preact|\/render\//.test(name)), []);
});
