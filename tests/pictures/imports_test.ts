import { assert, assertEquals } from "@std/assert";

const HEADLESS = "@basalt/dev/headless";

/** The packages that a module loads before it runs, through relative imports and `HEADLESS`. */
function packagesOf(url: URL, seen = new Set<string>()): string[] {
  if (seen.has(url.href)) return [];
  seen.add(url.href);
  return [...Deno.readTextFileSync(url).matchAll(/^(?! \*).*\bfrom "([^"]+)";$/gm)]
    .flatMap(([, name]) => {
      if (name === HEADLESS) return packagesOf(new URL(import.meta.resolve(name)), seen);
      return name.startsWith(".") ? packagesOf(new URL(name, url), seen) : [name];
    });
}

// The arena needs three.js to read its level.
for (const game of ["tower_defense", "rockfall", "sandbox"]) {
  Deno.test(`${game} loads nothing that draws until a screenshot is asked for`, () => {
    const packages = packagesOf(new URL(`../../examples/${game}/main.ts`, import.meta.url));
    assert(packages.includes("@basalt/scene"));
    assert(packages.includes("@basalt/core/batch"), `it did not look inside ${HEADLESS}`);
    assertEquals(packages.filter((name) => /render|backend|three/.test(name)), []);
  });
}

Deno.test("the sandbox server imports nothing that draws, even on demand", () => {
  const main = new URL("../../examples/sandbox/server/main.ts", import.meta.url).href;
  const modules = modulesOf(main);
  assert(modules.some((url) => url.endsWith("/voxel/mod.ts")));
  assertEquals(modules.filter((url) => /\/render\/(bridge|backend|ui)\/|three/.test(url)), []);
});

Deno.test("new, serve and build import none of the engine", () => {
  const folder = new URL("../../render/dev/", import.meta.url).href;
  const modules = modulesOf(`${folder}mod.ts`).filter((url) => url.startsWith("file:"));
  assert(modules.includes(`${folder}serve/serve.ts`));
  assertEquals(modules.filter((url) => !url.startsWith(folder)), []);
});

function modulesOf(entry: string): string[] {
  const { stdout } = new Deno.Command(Deno.execPath(), { args: ["info", "--json", entry] })
    .outputSync();
  const { modules } = JSON.parse(new TextDecoder().decode(stdout));
  return modules.map(({ specifier }: { specifier: string }) => specifier);
}
