/** What a package's page on JSR shows. `deno task check` looks at what is uploaded. */
import * as engine from "@basalt/engine";
import { assert, assertEquals, assertStrictEquals, assertStringIncludes } from "@std/assert";
import { join } from "node:path";
import { configOf, packagesIn } from "../../.ci/packages.ts";
import { ROOT } from "../dev/harness.ts";
import { relativeLinksOf } from "./markdown.ts";

const PACKAGES = packagesIn(ROOT);
const ENGINE = PACKAGES.at(-1)!;
const read = (...path: string[]) => Deno.readTextFileSync(join(...path));

for (const { name, folder, entries } of PACKAGES) {
  Deno.test(`${name} has the licence, and an example on each entry point`, () => {
    assertEquals(read(folder, "LICENSE"), read(ROOT, "LICENSE"));
    for (const [entry, path] of Object.entries(entries)) {
      const [header] = read(path).split("*/");
      assertStringIncludes(header, "@module", entry);
      assert(/^ \* ```(tsx?|sh)$/m.test(header), `${entry} has no example that is checked`);
    }
  });

  if (name === ENGINE.name) continue;
  Deno.test(`${name} has a README that stands alone`, () => {
    const readme = read(folder, "README.md");
    assert(/^```(tsx?|sh)$/m.test(readme), "it has no example that is checked");
    assertEquals(relativeLinksOf(readme).filter((link) => link.startsWith("../")), []);
  });

  // `new` writes its own version for every package.
  Deno.test(`${name} has the engine's version, and asks for that of the others`, () => {
    const { version, imports = {} } = configOf(folder);
    assertEquals(version, ENGINE.version);
    for (const [other, target] of Object.entries(imports)) {
      if (other.startsWith("@basalt/")) assertEquals(target, `jsr:${other}@^${version}`);
    }
  });
}

Deno.test("@basalt/engine exports every entry of the simulation, and nothing else", async () => {
  const entries = PACKAGES.filter(({ name }) => /core|scene|culling|voxel|physics/.test(name))
    .flatMap(({ entries }) => Object.keys(entries))
    .filter((entry) => !/\/(testing|batch|bullmq|server|support)$/.test(entry));
  const exported: Record<string, unknown> = { ...engine };
  const names = new Set<string>();
  for (const entry of entries) {
    for (const [name, value] of Object.entries(await import(entry))) {
      assertStrictEquals(exported[name], value, `${name} of ${entry}`);
      names.add(name);
    }
  }
  assertEquals(Object.keys(exported).sort(), [...names].sort());
});
