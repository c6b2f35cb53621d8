/** Uses this clone from a folder outside it, through `links` alone. */
import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { decode } from "fast-png";
import { deno, Folder, ROOT, succeeding } from "../dev/harness.ts";

function outsideFolder(): Folder {
  return new Folder({ "deno.json": JSON.stringify({ links: [ROOT] }) });
}

Deno.test("a linked game has voxels, physics, a guest, a batch and a screenshot", async () => {
  using folder = outsideFolder();
  for (const name of ["outside_game.ts", "outside_rules.ts"]) {
    Deno.copyFileSync(new URL(name, import.meta.url), folder.path(name));
  }
  const run = deno(folder.root, "run", "--allow-read", "--allow-write=game.png", "outside_game.ts");
  const { onHost, onGuest, batch } = JSON.parse((await succeeding(run)).out);
  assertEquals(onHost.length, 3);
  for (const height of onHost) {
    assert(height > 1 && height < 15, `a crate is at ${height}`);
    assertAlmostEquals(height % 1, 0.45, 0.02, "a crate is not resting on a block");
  }
  assertEquals({ onGuest, batch }, { onGuest: onHost, batch: onHost });

  const { data } = decode(Deno.readFileSync(folder.path("game.png")));
  let crates = 0;
  let grass = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] === 255 && data[at + 1] === 0) crates++;
    if (data[at + 1] > 1.2 * Math.max(data[at], data[at + 2])) grass++;
  }
  assert(crates > 50 && grass > 5000, `${crates} pixels of crates, and ${grass} of grass`);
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
