/** The store under real kills and real limits of the system, with the sandbox's blocks and bodies. */
import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { fileURLToPath } from "node:url";
import { bootMine, Deposit, Folder, MINE } from "../../core/server/store/fixtures_test.ts";
import { backUpStore, StoreError } from "../../core/server/store/mod.ts";
import { SANDBOX } from "../../examples/sandbox/online.ts";
import { bootSandbox, playSandbox } from "./store_child.ts";

const CHILD = fileURLToPath(new URL("store_child.ts", import.meta.url));
const isWindows = Deno.build.os === "windows";

/** Runs the child after some shell commands, and returns its lines. `onLine` may kill it. */
async function runChild(
  path: string,
  setUp: string,
  onLine: (lines: readonly string[], kill: () => void) => unknown = () => {},
): Promise<string[]> {
  const child = new Deno.Command("bash", {
    args: ["-c", `${setUp}\nexec "$@"`, "bash", Deno.execPath(), "run", "-A", "-q", CHILD, path],
    stdout: "piped",
  }).spawn();
  const lines: string[] = [];
  let rest = "";
  try {
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      const parts = (rest + text).split("\n");
      rest = parts.pop()!;
      for (const line of parts) {
        lines.push(line);
        await onLine(lines, () => child.kill("SIGKILL"));
      }
    }
  } catch (error) {
    child.kill("SIGKILL");
    throw error;
  } finally {
    await child.status;
  }
  return lines;
}

/** Opens a store's room and leaves it unfinished, as a crash would. */
async function stateIn(folder: Folder, path: string): Promise<string> {
  const store = await folder.open(path);
  using game = bootSandbox();
  store.openRoom("main", game, SANDBOX).abandon();
  store.close();
  return `${game.world.tick} ${game.digest()}`;
}

/** The last commit that was confirmed, and the one after it if that was begun. */
function possibleStates(lines: readonly string[]): string[] {
  return lines.slice(lines.lastIndexOf("ok") - 1).filter((line) => /^\d/.test(line));
}

Deno.test(
  "a killed process loses no commit, and its lock dies with it",
  { ignore: isWindows },
  async () => {
    using folder = new Folder();
    const backup = `${folder.directory}/backup.db`;
    for (const lineCount of [41, 24, 52]) {
      const lines = await runChild(folder.path, "", async (lines, kill) => {
        if (lines.length === 11) {
          const error = await assertRejects(() => folder.open(), StoreError);
          assertEquals(error.kind, "inUse");
          await backUpStore(folder.path, backup);
        }
        if (lines.length === lineCount) kill();
      });
      assert(lines.includes(await stateIn(folder, backup)));
      // This one dies as it recovers, or soon after.
      const next = await runChild(folder.path, "", (lines, kill) => lines.length === 1 && kill());
      const state = await stateIn(folder, folder.path);
      const all = [...lines, ...next];
      const possible = next.includes("ok") ? possibleStates(next) : possibleStates(all);
      assert(possible.includes(state), `${state} is not among ${possible.join(", ")}`);
    }
  },
);

Deno.test(
  "a limit on the size of files is a full disk, and loses no commit",
  { ignore: isWindows },
  async () => {
    using folder = new Folder();
    await stateIn(folder, folder.path);
    const kibibytes = Math.ceil(3 * Deno.statSync(folder.path).size / 1024);
    const lines = await runChild(folder.path, `trap '' XFSZ; ulimit -f ${kibibytes}`);
    assertStringIncludes(lines.at(-1)!, `full: Cannot write to the store "${folder.path}"`);
    assert(lines.includes("ok"));
    assertEquals(await stateIn(folder, folder.path), possibleStates(lines)[0]);
  },
);

// The superuser may write to any file.
Deno.test("a read-only store is refused", { ignore: isWindows || Deno.uid() === 0 }, async () => {
  using folder = new Folder();
  (await folder.start()).store.close();
  Deno.chmodSync(folder.path, 0o444);
  const error = await assertRejects(() => folder.open(), StoreError, "may read and write");
  assertEquals(error.kind, "inaccessible");
});

Deno.test("the sandbox comes back exactly from a long log", async () => {
  using folder = new Folder();
  const store = await folder.open();
  using game = bootSandbox();
  store.openRoom("main", game, SANDBOX);
  for (let commit = 0; commit < 150; commit++) {
    playSandbox(game);
    store.commit();
  }
  assertEquals(await stateIn(folder, folder.crash()), `${game.world.tick} ${game.digest()}`);
  store.close();
});

Deno.test("the store's files stay level over many saves", async () => {
  using folder = new Folder();
  const store = await folder.open(folder.path, { saveSeconds: 0.5 });
  const game = bootMine();
  store.openRoom("main", game, MINE);
  // The receipt is in the log and in any save of that moment, but does not stay in the state.
  const deposit = Object.assign(new Deposit(1), { receipt: "x".repeat(100_000) });
  const sizes = Array.from({ length: 400 }, () => {
    game.send(deposit);
    game.step(6);
    store.commit();
    return store.bytes;
  });
  const early = Math.max(...sizes.slice(0, 100));
  assert(Math.max(...sizes) < 1.1 * early && early < 8e6, `${early}, then ${Math.max(...sizes)}`);
  // The write-ahead log now ends in frames from before it was reused.
  assertEquals((await folder.recover()).game.digest(), game.digest());
});

Deno.test("a recorder that fills up between commits loses nothing", async () => {
  using folder = new Folder();
  const { store, game } = await folder.start();
  for (let act = 0; act < 1_500_001; act++) {
    game.world.clock.timeScale = 1 + act % 2;
    game.frame(0);
  }
  game.send(new Deposit(4));
  game.step();
  store.commit();
  assertEquals((await folder.recover()).game.digest(), game.digest());
});
