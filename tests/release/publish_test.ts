/** Dry runs of `deno task publish`, on a workspace of tiny packages. */
import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { join } from "node:path";
import { packagesIn } from "../../.ci/packages.ts";
import { deno, Folder, ROOT } from "../dev/harness.ts";

/** `members` gives what each imports. */
function workspace(members: Record<string, string[]>): Folder {
  const folder = new Folder({ "tools/deno.json": "{}" });
  function write(path: string, name: string, more: object): void {
    const config = { name: `@toy/${name}`, version: "1.0.0", license: "MIT", exports: "./mod.ts" };
    folder.write(`${path}/deno.json`, JSON.stringify({ ...config, ...more }));
    folder.write(`${path}/mod.ts`, "export const answer: number = 42;");
  }
  write(".", "all", { workspace: ["tools", ...Object.keys(members)] });
  for (const [name, needs] of Object.entries(members)) {
    const imports = Object.fromEntries(needs.map((need) => [need, `jsr:@toy/${need}@^1.0.0`]));
    write(name, name, { imports });
  }
  return folder;
}

async function dryRun(folder: Folder, ...flags: string[]) {
  const script = ["run", "-A", "--no-config", join(ROOT, ".ci/publish.ts")];
  const { code, out, err } = await deno(folder.root, ...script, "--dry-run", ...flags);
  return { code, err, tried: out.match(/(?<=@toy\/)\w+/g) };
}

Deno.test("each package follows its imports, and the first failure ends the run", async () => {
  using folder = workspace({ roof: ["wall", "floor"], wall: ["floor"], floor: [] });
  folder.write("wall/mod.ts", "export function slow() { return Math.random(); }");
  const failed = await dryRun(folder, "--no-check");
  assertEquals([failed.code, failed.tried], [1, ["floor", "wall"]]);
  assertStringIncludes(failed.err, "Cannot publish @toy/wall");

  const passed = await dryRun(folder, "--no-check", "--allow-slow-types");
  assertEquals([passed.code, passed.tried], [0, ["floor", "wall", "roof", "all"]], passed.err);
});

Deno.test("packages that import each other are refused", () => {
  using folder = workspace({ floor: [], hen: ["egg"], egg: ["hen", "floor"] });
  assertThrows(() => packagesIn(folder.root), Error, "each of @toy/hen, @toy/egg imports");
});
