import { assert, assertEquals } from "@std/assert";
import { DatabaseSync } from "node:sqlite";
import { FileStorage } from "./file_storage.ts";
import { assertStoreError, bootMine, Deposit, Folder, MINE, play } from "./fixtures_test.ts";
import { backUpStore } from "./mod.ts";
import { Store } from "./store.ts";

/** Enough text to put what follows on a page of its own. */
const PAGES = " ".repeat(9000);

/** Leaves a closed store at `folder.path`, with "in the save" in its save and "in the log" in its log. */
async function writeUnfinished(folder: Folder): Promise<void> {
  const { store, game, room } = await folder.start();
  game.send(new Deposit(1, "in the save"));
  game.step();
  room.close();
  const reopened = store.openRoom("main", game, MINE);
  game.send(new Deposit(1, `${PAGES}in the log${PAGES}`));
  play(game, store, 12);
  reopened.abandon();
  store.close();
}

function runSql(path: string, sql: string): void {
  const database = new DatabaseSync(path);
  database.exec(sql);
  database.close();
}

function flipIn(text: string): (path: string) => void {
  return (path) => {
    const bytes = Deno.readFileSync(path);
    const at = new TextDecoder("latin1").decode(bytes).indexOf(text);
    assert(at > 0);
    bytes[at] ^= 1;
    Deno.writeFileSync(path, bytes);
  };
}

function namesIn({ directory }: Folder): string[] {
  return [...Deno.readDirSync(directory)].map(({ name }) => name).sort();
}

Deno.test("a damaged, foreign or newer store is refused, and left as it is", async () => {
  using folder = new Folder();
  await writeUnfinished(folder);
  const good = Deno.readFileSync(folder.path);
  const backup = `${folder.directory}/backup.db`;
  await backUpStore(folder.path, backup);
  const goodBackup = Deno.readFileSync(backup);
  const cases: [(path: string) => void, string][] = [
    [(path) => Deno.truncateSync(path, good.length - 4096), "damaged"],
    [(path) => Deno.truncateSync(path, 50), "damaged"],
    [(path) => Deno.truncateSync(path, 1), "damaged"],
    [(path) => Deno.writeTextFileSync(path, "my diary ".repeat(999)), "not a database"],
    [flipIn("in the save"), 'the save of the room "main"'],
    [flipIn("in the log"), 'entry 1 in the log of the room "main"'],
    [flipIn("CREATE TABLE log"), "damaged"],
    [(path) => runSql(path, "DELETE FROM log WHERE id % 4 = 1"), "entry 2 in the log"],
    [(path) => runSql(path, "DELETE FROM rooms"), "belongs to no room"],
    [(path) => runSql(path, "PRAGMA application_id = 0"), "not a Basalt store"],
    [(path) => runSql(path, "PRAGMA user_version = 2"), "format 2"],
  ];
  for (const [damage, words] of cases) {
    Deno.writeFileSync(folder.path, good);
    damage(folder.path);
    const before = Deno.readFileSync(folder.path);
    const kind = words === "format 2" ? "newer" : "damaged";
    await assertStoreError(() => folder.open(), kind, folder.path, words);
    await assertStoreError(() => backUpStore(folder.path, backup), kind, words);
    assertEquals(Deno.readFileSync(folder.path), before);
  }
  assertEquals(Deno.readFileSync(backup), goodBackup);
  assertEquals(namesIn(folder).filter((name) => name.includes("partial")), []);
});

Deno.test("a refused store keeps the write-ahead log of its crash", async () => {
  using folder = new Folder();
  await writeUnfinished(folder);
  const store = await folder.open();
  const game = bootMine();
  store.openRoom("other", game, MINE);
  game.send(new Deposit(1, "in the wal"));
  play(game, store, 9);
  const damages = [
    flipIn("in the log"),
    (path: string) => flipIn("in the wal")(`${path}-wal`),
    (path: string) => Deno.writeTextFileSync(`${path}-wal`, PAGES),
    (path: string) => Deno.truncateSync(path),
  ];
  for (const damage of damages) {
    const path = folder.crash();
    damage(path);
    const read = (): Uint8Array[] => ["", "-wal"].map((suffix) => Deno.readFileSync(path + suffix));
    const before = read();
    await assertStoreError(() => folder.open(path), "damaged");
    assertEquals(read(), before);
  }
});

Deno.test("a commit that a power loss interrupted is not damage", async () => {
  using folder = new Folder();
  const { store, game } = await folder.start();
  play(game, store, 9);
  const committed = game.digest();
  game.send(new Deposit(1, `${PAGES}half written${PAGES}`));
  play(game, store, 3);
  const cutShort = (path: string): void => Deno.truncateSync(path, Deno.statSync(path).size - 99);
  for (const interrupt of [cutShort, flipIn("half written")]) {
    const path = folder.crash();
    interrupt(`${path}-wal`);
    const reopened = bootMine();
    (await folder.open(path)).openRoom("main", reopened, MINE);
    assertEquals(reopened.digest(), committed);
  }
});

Deno.test("a directory, or a path in no directory, is refused", async () => {
  using folder = new Folder();
  Deno.mkdirSync(folder.path);
  await assertStoreError(() => folder.open(), "inaccessible", "a directory");
  await assertStoreError(
    () => folder.open(`${folder.directory}/no/a.db`),
    "inaccessible",
    "no/a.db",
  );
  assertEquals(namesIn(folder), ["world.db"]);
});

Deno.test("a second server is refused until the first closes, also through a link", async () => {
  using folder = new Folder();
  const link = `${folder.directory}/link.db`;
  Deno.symlinkSync("world.db", link);
  const first = await folder.open(link);
  for (const path of [link, folder.path]) {
    await assertStoreError(() => folder.open(path), "inUse", path, "another server");
  }
  first.openRoom("main", bootMine(), MINE);
  first.close();
  assertEquals([...(await folder.open()).roomNames], ["main"]);
});

Deno.test("a full disk keeps the last commit, and the commit can be tried again", async () => {
  using folder = new Folder();
  const storage = new FileStorage(folder.path);
  const { database } = storage.tables;
  const pragma = (name: string): unknown => database.prepare(`PRAGMA ${name}`).get()![name];
  assertEquals([pragma("journal_mode"), pragma("synchronous")], ["wal", 2]);
  const store = new Store(storage, { dropUnreplayable: false, saveSeconds: 60 });
  const game = bootMine();
  const room = store.openRoom("main", game, MINE);
  play(game, store, 6);
  const committed = game.digest();
  database.exec(`PRAGMA max_page_count = ${pragma("page_count")}`);
  game.send(new Deposit(1, "long ".repeat(9999)));
  game.step();
  await assertStoreError(() => store.commit(), "full", folder.path, "Free some disk space");
  await assertStoreError(() => room.close(), "full");
  assertEquals((await folder.recover()).game.digest(), committed);
  database.exec("PRAGMA max_page_count = 9999");
  play(game, store, 3);
  assertEquals((await folder.recover()).game.digest(), game.digest());
  store.close();
});

Deno.test("a backup of a running store is one file that opens, and never the store itself", async () => {
  using folder = new Folder();
  const { store, game } = await folder.start();
  const backup = `${folder.directory}/it's a backup.db`;
  for (let round = 0; round < 2; round++) {
    play(game, store, 9);
    await backUpStore(folder.path, backup);
  }
  assertEquals(namesIn(folder).filter((name) => !name.startsWith("world")), ["it's a backup.db"]);
  const restored = bootMine();
  (await folder.open(backup)).openRoom("main", restored, MINE);
  assertEquals(restored.digest(), game.digest());

  const link = `${folder.directory}/link.db`;
  Deno.symlinkSync(folder.path, link);
  for (const destination of [folder.path, link, `${folder.path}-wal`, backup]) {
    await assertStoreError(() => backUpStore(folder.path, destination), "inUse");
  }
  await assertStoreError(() => backUpStore(folder.path, folder.directory), "inaccessible");
  await assertStoreError(() => backUpStore(`${folder.path}2`, backup), "inaccessible", "no such");
  play(game, store, 3);
  assertEquals((await folder.recover()).game.digest(), game.digest());
});
