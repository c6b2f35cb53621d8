import { Game } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { assertEquals, assertNotEquals, assertRejects } from "@std/assert";
import { sandbox } from "../../examples/sandbox/game.ts";
import { ReleasedWorld } from "../../examples/sandbox/server/released_world.ts";
import { newBlocks } from "../../examples/sandbox/terrain.ts";
import { startProgram } from "../browser/program.ts";
import { blocksOf, digUnderfoot } from "../sandbox/online_fixtures.ts";
import { Crowd, MAIN, ROOT, runServer, startServer, tempFolder } from "./fixtures.ts";

const SAVE = JSON.stringify(newBlocks(5).toJson(), null, 1);
const JOURNAL = '[1,30,1,"wood"]\n[2,30,1,"sand"]\n';

function folderWith(files: Record<string, string>) {
  const folder = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    Deno.writeTextFileSync(`${folder.path}/${name}`, text);
  }
  return folder;
}

async function readBlocks(folder: string) {
  const released = await ReleasedWorld.open(folder);
  try {
    return released.readBlocks()!;
  } finally {
    released.close();
  }
}

const asOnWindows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

for (
  const [name, files] of Object.entries({
    "as it was written": { "world.json": SAVE, "edits.journal": JOURNAL },
    "with an edit cut off": { "world.json": SAVE, "edits.journal": `${JOURNAL}[3,30,1,"wo` },
    "with zeros for an edit": { "world.json": SAVE, "edits.journal": `${JOURNAL}[3,\0\0\0` },
    "with carriage returns": {
      "world.json": SAVE,
      "edits.journal": JOURNAL.replaceAll("\n", "\r"),
    },
    "with half a new save": {
      "world.json": SAVE,
      "edits.journal": JOURNAL,
      "world.json.partial": "{",
    },
    "from a Windows editor": {
      "world.json": asOnWindows(SAVE),
      "edits.journal": asOnWindows(JOURNAL.trim()),
    },
  })
) {
  Deno.test(`a world opens ${name}`, async () => {
    using folder = folderWith(files);
    const expected = newBlocks(5);
    for (const [x, material] of [[1, "wood"], [2, "sand"]] as const) {
      expected.edit(x, 30, 1, material);
    }
    assertEquals((await readBlocks(folder.path)).digest(), expected.digest());
  });
}

for (
  const [cause, files] of Object.entries({
    "world.json: Unterminated": { "world.json": SAVE.slice(0, 18), "edits.journal": JOURNAL },
    "world.json: Unexpected end": { "world.json": "", "edits.journal": "" },
    "newer": { "world.json": SAVE.replace('"version": 1', '"version": 9'), "edits.journal": "" },
    "it is missing, though its journal has edits": { "edits.journal": JOURNAL },
    "line 1 is no edit": { "world.json": SAVE, "edits.journal": `[1,30\n${JOURNAL}` },
    "line 1 is no edit: Unexpected": {
      "world.json": SAVE,
      "edits.journal": JOURNAL.replaceAll("\n", " "),
    },
    "64, 1, 1 is outside the world": { "world.json": SAVE, "edits.journal": '[64,1,1,"wood"]\n' },
    "line 3 is no edit": { "world.json": SAVE, "edits.journal": `${JOURNAL}[1,1,1,"cheese"]\n` },
  })
) {
  Deno.test(`a world that cannot be read is left as it is: ${cause}`, async () => {
    using folder = folderWith(files);
    await assertRejects(() => readBlocks(folder.path), Error, cause);
    const now = [...Deno.readDirSync(folder.path)].map((
      { name },
    ) => [name, Deno.readTextFileSync(`${folder.path}/${name}`)]);
    assertEquals(Object.fromEntries(now), files);
  });
}

Deno.test("the journal is read by the handle that locks it, as Windows demands", async () => {
  using folder = folderWith({ "world.json": SAVE, "edits.journal": JOURNAL });
  const names = [
    "open",
    "openSync",
    "readFile",
    "readFileSync",
    "readTextFile",
    "readTextFileSync",
  ];
  const originals = Object.fromEntries(names.map((name) => [name, Deno[name]]));
  let handles = 0;
  for (const name of names) {
    Deno[name] = (path, options) => {
      if (String(path).endsWith("edits.journal")) handles++;
      return originals[name](path, options);
    };
  }
  try {
    const blocks = await readBlocks(folder.path);
    assertEquals([handles, blocks.get(2, 30, 1)], [1, blocks.materials.idOf("sand")]);
  } finally {
    Object.assign(Deno, originals);
  }
});

Deno.test("a journal that is too large is refused before it is read", async () => {
  using folder = folderWith({ "world.json": SAVE, "edits.journal": "" });
  Deno.truncateSync(`${folder.path}/edits.journal`, 65 << 20);
  await assertRejects(() => readBlocks(folder.path), Error, "the limit is 67108864");
});

Deno.test("a game on the imported blocks is the same as one on a copy of them", async () => {
  using folder = folderWith({ "world.json": SAVE, "edits.journal": JOURNAL });
  const blocks = await readBlocks(folder.path);
  const rapier = await loadRapier();
  using copied = Game.boot({ features: sandbox({ rapier, blocks: blocks.toJson() }) });
  using direct = Game.boot({ features: sandbox({ rapier, blocks }) });
  assertEquals(direct.digest(), copied.digest());
  for (const game of [copied, direct]) game.step(5);
  assertEquals(direct.digest(), copied.digest());
});

/** The first released server wrote these, and was killed. Never write them again. */
const FIXTURE = `${ROOT}tests/formats/released_sandbox`;
/** What that server says that it is serving, when it starts on them. */
const FIXTURE_DIGEST = "6783015d700266c9";
const NAMES = ["world.json", "edits.journal"];

function readOnlyFixture() {
  const folder = tempFolder();
  for (const name of NAMES) {
    Deno.copyFileSync(`${FIXTURE}/${name}`, `${folder.path}/${name}`);
    Deno.utimeSync(`${folder.path}/${name}`, 1e9, 1e9);
    Deno.chmodSync(`${folder.path}/${name}`, 0o444);
  }
  return folder;
}

Deno.test("a released world is imported whole and once, by the released command line", async () => {
  using folder = readOnlyFixture();
  const describeFiles = () =>
    NAMES.map((name) => `${folder.path}/${name}`)
      .map((path) => [Deno.readFileSync(path), Deno.statSync(path).mtime]);
  const before = describeFiles();
  // Root could write to read-only files, so Deno must forbid it too.
  const denial = `--deny-write=${NAMES.map((name) => `${folder.path}/${name}`)}`;
  const permissions = ["--allow-net", "--allow-read", "--allow-write", "--allow-env=INIT_CWD"];
  const args = ["--world", folder.path, "--port", "0", "--seed", "99"];
  await using server = startProgram(["run", "--no-prompt", ...permissions, denial, MAIN, ...args]);
  const [, digest, url] = await server.says(/^Importing.*\nServing blocks (\w+) at (\S+)\n/);
  assertEquals(digest, FIXTURE_DIGEST);

  await using crowd = new Crowd();
  const { world, client } = crowd.join(url);
  await crowd.until(() => client.character && blocksOf(world) === digest);
  digUnderfoot(world);
  await crowd.until(() => blocksOf(world) !== digest);
  await server.end("SIGKILL");

  await using again = await startServer(folder.path);
  assertEquals([again.digest, again.output.includes("Importing")], [blocksOf(world), false]);
  assertEquals(await again.end(), 0);
  assertEquals(describeFiles(), before);
});

Deno.test("an import that is killed, or that fails, is done whole at the next start", async () => {
  using folder = folderWith({ "world.json": SAVE, "edits.journal": `${JOURNAL}[1]\n` });
  const args = ["--world", folder.path, "--port", "0"];
  await using failed = runServer(args);
  await failed.says(/^Cannot read \S+edits.journal: line 3 is no edit.*\n$/);
  assertEquals((await failed.process.status).code, 1);

  Deno.writeTextFileSync(`${folder.path}/edits.journal`, JOURNAL);
  await using killed = runServer(args);
  await killed.says(/Importing/);
  await killed.end("SIGKILL");
  await using server = await startServer(folder.path);
  assertEquals(server.digest, (await readBlocks(folder.path)).digest());
  assertNotEquals(server.digest, newBlocks(5).digest());
});

Deno.test("a released server and this one never share a folder", async () => {
  using folder = folderWith({ "world.json": SAVE, "edits.journal": JOURNAL });
  using journal = Deno.openSync(`${folder.path}/edits.journal`, { read: true, write: true });
  journal.lockSync(true);
  await using refused = runServer(["--world", folder.path, "--port", "0"]);
  await refused.says(/^Cannot keep a world in \S+: another server does\n$/);
  assertEquals((await refused.process.status).code, 1);

  journal.unlockSync();
  await using _server = await startServer(folder.path);
  assertEquals(journal.tryLockSync(true), false);
});
