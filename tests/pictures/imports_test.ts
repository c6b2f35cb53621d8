import { assert, assertEquals } from "@std/assert";

/** The packages that a module loads before it runs, through any of the examples' own modules. */
function packagesOf(url: URL, seen = new Set<string>()): string[] {
  if (seen.has(url.href)) return [];
  seen.add(url.href);
  return [...Deno.readTextFileSync(url).matchAll(/\bfrom "([^"]+)";$/gm)]
    .flatMap(([, name]) => name.startsWith(".") ? packagesOf(new URL(name, url), seen) : [name]);
}

// The arena needs three.js to read its level.
for (const game of ["tower_defense", "rockfall", "sandbox"]) {
  Deno.test(`${game} loads nothing that draws until a screenshot is asked for`, () => {
    const packages = packagesOf(new URL(`../../examples/${game}/main.ts`, import.meta.url));
    assert(packages.includes("@basalt/scene"));
    assertEquals(packages.filter((name) => /render|backend|three/.test(name)), []);
  });
}
