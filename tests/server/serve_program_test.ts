import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { fileURLToPath } from "node:url";
import { startProgram } from "../browser/program.ts";
import { Clients, tempFolder } from "./tally_fixtures.ts";

const MAIN = fileURLToPath(new URL("tally_server.ts", import.meta.url));
const PERMISSIONS = [
  "--allow-net",
  "--allow-read",
  "--allow-write",
  "--allow-env=INIT_CWD",
];
const RUN = ["run", "--no-prompt", ...PERMISSIONS, MAIN];
const SECRET = "a secret of enough letters";

const run = (...args: string[]) => startProgram([...RUN, ...args]);

async function serve(world: string, ...args: string[]) {
  const program = run("--world", world, "--port", "0", ...args);
  const [, url] = await program.says(/Serving Tally at (\S+)\n/);
  return Object.assign(program, { url });
}

async function assertExits(code: number, pattern: RegExp, ...args: string[]) {
  await using program = run(...args);
  await program.says(pattern);
  assertEquals((await program.process.status).code, code);
}

Deno.test("a signal tells the clients, frees their seats and saves, even if one never answers", async () => {
  using folder = tempFolder();
  await using clients = new Clients();
  await using server = await serve(folder.path);
  const ann = await clients.enter(server.url, { name: "Ann", secret: SECRET });
  const [{ playerId }] = ann.members();
  const deaf = await clients.enter(server.url);
  ann.client.send(5);
  await clients.until(() => ann.tally().total === 5);
  deaf.sockets[0].pause();
  assertEquals(await server.end("SIGINT"), 0);
  await clients.until(() => ann.sockets[0].bye === "the server has stopped");
  assertStringIncludes(server.output, 'Seat 1 "Ann" joined from 127.0.0.1\n');
  assertStringIncludes(server.output, 'Seat 1 "Ann" is gone: the server has stopped\n');
  assert(server.output.endsWith("Saved Tally\n"), server.output);
  assert(!Deno.readTextFileSync(`${folder.path}/tally.db`).includes(SECRET));

  await using again = await serve(folder.path);
  const back = await clients.enter(again.url, { secret: SECRET });
  assertEquals(back.members().map((member) => member.playerId), [playerId]);
  assertEquals([back.tally().total, back.tally().leaves], [5, 2]);
});

Deno.test("after a kill, changed rules are reported at the start, and the same rules lose nothing", async () => {
  using folder = tempFolder();
  await using clients = new Clients();
  await using server = await serve(folder.path, "--rooms", "3", "--save-every", "3600");
  const ann = await clients.enter(`${server.url}?room=attic`, { name: "Ann" });
  ann.client.send(7);
  await clients.until(() => ann.tally().total === 7);
  const copy = `${folder.path}/copy/tally.db`;
  Deno.mkdirSync(`${folder.path}/copy`);
  await assertExits(0, /^Backed up /, "--world", folder.path, "--backup", copy);
  await assertExits(1, /^Cannot .*tally\.db/, "--world", folder.path, "--port", "0");
  await server.end("SIGKILL");

  const changed = ["--port", "0", "--seed", "2"];
  await assertExits(
    1,
    /^Cannot .*attic.*--drop-unreplayable.*\n$/,
    "--world",
    folder.path,
    ...changed,
  );
  await using dropping = await serve(`${folder.path}/copy`, ...changed, "--drop-unreplayable");
  assertStringIncludes(dropping.output, "attic");

  await using again = await serve(folder.path, "--rooms", "3");
  assertStringIncludes(
    again.output,
    'Seat 1 "Ann" is gone in room "attic": the server or the room',
  );
  const bob = await clients.enter(`${again.url}any/path?room=attic`, { name: "Bob" });
  assertEquals(bob.members().map(({ name }) => name), ["Bob"]);
  assertEquals([bob.tally().total, bob.tally().leaves], [7, 1]);
});

Deno.test("a store that cannot be written stops it with 1, and no client saw what was lost", async () => {
  using folder = tempFolder();
  await using clients = new Clients();
  const args = [Deno.execPath(), ...RUN, "--world", folder.path, "--port", "0"];
  const limited = `trap '' XFSZ; ulimit -f 600; exec "$@"`;
  await using server = startProgram(["-c", limited, "bash", ...args], "bash");
  const [, url] = await server.says(/Serving Tally at (\S+)\n/);
  const ann = await clients.enter(url);
  await clients.until(() => !ann.client.send(1));
  assertEquals((await server.process.status).code, 1);
  await server.says(/^Cannot .*tally\.db.*disk/m);

  await using again = await serve(folder.path);
  const bob = await clients.enter(again.url);
  assert(ann.tally().total > 0);
  assert(bob.tally().total >= ann.tally().total, `${bob.tally().total} < ${ann.tally().total}`);
});

Deno.test("paths start from INIT_CWD, and --no-store writes nothing", async () => {
  using folder = tempFolder();
  const inFolder = (...args: string[]) =>
    startProgram(
      [`INIT_CWD=${folder.path}`, Deno.execPath(), ...RUN, "--port", "0", ...args],
      "env",
    );
  const files = () => [...Deno.readDirSync(folder.path)].map(({ name }) => name);
  await using unstored = inFolder("--no-store");
  await unstored.says(/Serving/);
  assertEquals([await unstored.end(), files()], [0, []]);
  await using stored = inFolder();
  await stored.says(/Serving/);
  assertEquals([await stored.end(), files().includes("tally.db")], [0, true]);
});

Deno.test("each kind of failure has one line and its own exit code", async () => {
  using folder = tempFolder();
  using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  Deno.writeTextFileSync(`${folder.path}/tally.db`, "not a store".repeat(100));
  await assertExits(0, /^Usage: [^]*--trust-proxy[^]*--help/, "--help");
  await assertExits(1, /^Cannot .*damaged.*\n$/, "--world", folder.path);
  await assertExits(
    1,
    /^Cannot serve the site .*index.html.*\n$/,
    "--no-store",
    "--site",
    folder.path,
  );
  await assertExits(2, /^--port must be a whole number from 0 to 65535, not "x"\n$/, "--port", "x");
  const port = `${taken.addr.port}`;
  await assertExits(
    3,
    /^Cannot listen on 127.0.0.1:\d+: .*in use.*\n$/,
    "--no-store",
    "--port",
    port,
  );
});
