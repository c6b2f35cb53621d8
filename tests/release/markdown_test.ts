import { assert, assertEquals } from "@std/assert";
import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Folder, ROOT } from "../dev/harness.ts";
import { anchorsOf, markdownIn, relativeLinksOf } from "./markdown.ts";

function brokenLinksIn(root: string): string[] {
  return markdownIn(root).flatMap((page) =>
    relativeLinksOf(Deno.readTextFileSync(page)).filter((link) => {
      const [path, anchor] = link.split("#").map(decodeURIComponent);
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(target)) return true;
      return anchor !== undefined && !anchorsOf(Deno.readTextFileSync(target)).includes(anchor);
    }).map((link) => `${relative(root, page)}: ${link}`)
  );
}

Deno.test("every relative link and anchor in the Markdown files resolves", () => {
  assert(markdownIn(ROOT).includes(join(ROOT, "docs", "formats.md")));
  assertEquals(brokenLinksIn(ROOT), []);
});

Deno.test("a missing file, picture or heading is found, and code is passed over", () => {
  using folder = new Folder({
    "a.md": "# Top\n[ok](#top) [ok](b/b.md#new-serve-and-build) `f[0](x)` [no](c.md) ![no](c.png)",
    "b/b.md": "## `new`, serve and build\n```sh\n# top\nf[0](x)\n```\n[ok](../a.md) [no\n](#top)",
  });
  assertEquals(brokenLinksIn(folder.root).sort(), ["a.md: c.md", "a.md: c.png", "b/b.md: #top"]);
});
