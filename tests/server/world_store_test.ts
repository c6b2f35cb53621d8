import { Game } from "@basalt/core";
import { LocalNetwork } from "@basalt/core/net";
import { loadRapier } from "@basalt/physics";
import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import { Dig } from "../../examples/sandbox/events.ts";
import { sandbox } from "../../examples/sandbox/game.ts";
import { hostSandbox } from "../../examples/sandbox/server/host.ts";
import { installJournaling, WorldStore } from "../../examples/sandbox/server/world_store.ts";
import { newBlocks } from "../../examples/sandbox/terrain.ts";
import { blocksOf, newClient } from "../sandbox/online_fixtures.ts";
import { runServer, tempFolder } from "./fixtures.ts";

const SAVE = JSON.stringify(newBlocks(5).toJson(), null, 1);
const JOURNAL = '[1,30,1,"wood"]\n[2,30,1,"sand"]\n';

function folderWith(files: Record<string, string>) {
  const folder = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    Deno.writeTextFileSync(`${folder.path}/${name}`, text);
  }
  return folder;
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
  Deno.test(`a world opens ${name}, and takes more edits`, async () => {
    using folder = folderWith(files);
    const expected = newBlocks(5);
    for (const [x, material] of [[1, "wood"], [2, "sand"], [4, "dirt"]] as const) {
      expected.edit(x, 30, 1, material);
    }
    const { store } = await WorldStore.open(folder.path, 1);
    store.append([[4, 30, 1, "dirt"]]);
    store.close();
    const again = await WorldStore.open(folder.path, 1);
    again.store.close();
    assertEquals(again.blocks.digest(), expected.digest());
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
    await assertRejects(() => WorldStore.open(folder.path, 1), Error, cause);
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
    const { store, blocks } = await WorldStore.open(folder.path, 1);
    store.close();
    assertEquals([handles, blocks.get(2, 30, 1)], [1, blocks.materials.idOf("sand")]);
  } finally {
    Object.assign(Deno, originals);
  }
});

Deno.test("a journal that is too large is refused before it is read", async () => {
  using folder = folderWith({ "world.json": SAVE, "edits.journal": "" });
  Deno.truncateSync(`${folder.path}/edits.journal`, 65 << 20);
  await assertRejects(() => WorldStore.open(folder.path, 1), Error, "the limit is 67108864");
});

Deno.test("a game on the store's own blocks is the same as one on a copy of them", async () => {
  using folder = folderWith({ "world.json": SAVE, "edits.journal": JOURNAL });
  const { store, blocks } = await WorldStore.open(folder.path, 1);
  store.close();
  const rapier = await loadRapier();
  using copied = Game.boot({ features: sandbox({ rapier, blocks: blocks.toJson() }) });
  using direct = Game.boot({ features: sandbox({ rapier, blocks }) });
  assertEquals(direct.digest(), copied.digest());
  for (const game of [copied, direct]) game.step(5);
  assertEquals(direct.digest(), copied.digest());
});

Deno.test("a second server on one folder is refused", async () => {
  using folder = tempFolder();
  const { store } = await WorldStore.open(folder.path, 1);
  await using second = runServer(["--world", folder.path, "--port", "0"]);
  await second.says(/another server does/);
  assertEquals((await second.process.status).code, 1);
  store.close();
});

Deno.test("a journal that has grown large is saved before its time", async () => {
  using folder = tempFolder();
  const { store } = await WorldStore.open(folder.path, 1);
  using host = Game.boot({
    features: [sandbox({ rapier: await loadRapier(), players: 0 }), installJournaling(store, 3600)],
  });
  store.append(Array(70_000).fill([1, 31, 1, "empty"]));
  host.send(new Dig([1, 2, 1]));
  host.step();
  store.close();
  assertEquals(Deno.statSync(`${folder.path}/edits.journal`).size, 0);
  const again = await WorldStore.open(folder.path, 1);
  again.store.close();
  assertEquals(again.blocks.digest(), blocksOf(host.world));
});

Deno.test("an edit that cannot be journaled is never confirmed", async () => {
  using folder = tempFolder();
  const { store } = await WorldStore.open(folder.path, 1);
  const network = new LocalNetwork();
  using host = Game.boot({
    features: [sandbox({ rapier: await loadRapier(), players: 0 }), installJournaling(store, 30)],
  });
  const server = hostSandbox(host, { sendEvery: 1 });
  const { game, world } = newClient(() => network.connect(server));
  network.step([host, game], 6);
  const before = blocksOf(host.world);
  store.close();
  host.send(new Dig([1, 2, 1]));
  assertThrows(() => host.step(), Error, "Cannot journal edits");
  network.step([game], 6);
  assertEquals([blocksOf(world), blocksOf(host.world) === before], [before, false]);
  game.dispose();
});
