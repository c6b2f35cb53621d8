/** Uses this clone from a folder outside it, through `links` alone. */
import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { decode } from "fast-png";
import { Cluster, REDIS } from "../batch/cluster.ts";
import { testWith } from "../browser/requirements.ts";
import { deno, Folder, ROOT, succeeding } from "../dev/harness.ts";

function outsideFolder(): Folder {
  return new Folder({ "deno.json": JSON.stringify({ links: [ROOT] }) });
}

/** Runs a copy of outside_game.ts, and returns what it found. */
async function playOutside(folder: Folder, ...flags: string[]) {
  Deno.copyFileSync(new URL("outside_game.ts", import.meta.url), folder.path("game.ts"));
  const { out, err } = await succeeding(deno(folder.root, "run", "--quiet", ...flags, "game.ts"));
  assertEquals(err, "", "a worker that fails gives only a warning");
  return JSON.parse(out);
}

Deno.test("a linked game has physics, a guest, a picture, sound, kernels and workers", async () => {
  using folder = outsideFolder();
  const found = await playOutside(folder, "--allow-read", "--allow-write=game.png");
  const { onHost, onGuest, batch } = found;
  assertEquals(onHost.length, 3);
  for (const height of onHost) {
    assert(height > 1 && height < 15, `a crate is at ${height}`);
    assertAlmostEquals(height % 1, 0.45, 0.02, "a crate is not resting on a block");
  }
  assertEquals({ onGuest, batch }, { onGuest: onHost, batch: onHost });
  assertEquals(found.afterSeek, onHost);
  assertEquals([found.sounds, found.particles, found.walker], [3, 5, "arrived"]);
  assertEquals(found.kernels, { usesSimd: true, agree: true });
  assert(found.chunks.meshed > 0 && found.chunks.answers > 0);
  assertStringIncludes(found.bug, "there are at most four crates");

  const { data } = decode(Deno.readFileSync(folder.path("game.png")));
  let crates = 0;
  let grass = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] === 255 && data[at + 1] === 0) crates++;
    if (data[at + 1] > 1.2 * Math.max(data[at], data[at + 2])) grass++;
  }
  assert(crates > 50 && grass > 5000, `${crates} pixels of crates, and ${grass} of grass`);
});

testWith([REDIS], "a linked game has a server, a command line and a queue", async () => {
  await using cluster = await Cluster.start();
  using folder = outsideFolder();
  folder.write(".env", `BASALT_REDIS_URL=${cluster.url}`);
  const { onHost, served, commandLine, queue } = await playOutside(folder, "-A", "--env-file");
  assertEquals(served, [1, 1], "the second server has its crate from the store");
  assertStringIncludes(commandLine, "3 crates");
  assertEquals(queue, onHost);
});

Deno.test("linking core and voxel resolves neither three nor Rapier", async () => {
  using folder = outsideFolder();
  async function heavyPackagesOf(...names: string[]): Promise<string[]> {
    folder.write("main.ts", names.map((name) => `import "@basalt/${name}";`).join("\n"));
    const { out } = await succeeding(deno(folder.root, "info", "--json", "--no-lock", "main.ts"));
    const resolved = Object.values<{ name: string }>(JSON.parse(out).npmPackages);
    return resolved.map(({ name }) => name).filter((name) => /three|rapier/.test(name));
  }
  assertEquals(
    await heavyPackagesOf("core", "core/net", "voxel", "voxel/crowd", "voxel/testing", "voxel/vox"),
    [],
  );
  assertEquals(await heavyPackagesOf("physics"), ["@dimforge/rapier3d-compat"]);
});

Deno.test("a batch's worker is among the modules that Deno caches for it", async () => {
  using folder = outsideFolder();
  folder.write("main.ts", 'import "@basalt/core/batch";');
  const { out } = await succeeding(deno(folder.root, "info", "--json", "main.ts"));
  assertStringIncludes(out, "core/batch/worker.ts");
});
