import { assertEquals } from "@std/assert";
import { fileURLToPath } from "node:url";
import { packagesIn } from "../.ci/packages.ts";

function publishedSourceIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return name === "node_modules" ? [] : publishedSourceIn(path);
    return /\.tsx?$/.test(name) && !/_test\./.test(name) ? [path] : [];
  });
}

// `deno publish` rewrites the bare names of imports, but leaves those in comments unresolved.
Deno.test("no published file names its types by a bare name", () => {
  const root = fileURLToPath(new URL("../", import.meta.url));
  const members = packagesIn(root).filter(({ name }) => name !== "@basalt/engine");
  const files = [`${root}mod.ts`, ...members.flatMap(({ folder }) => publishedSourceIn(folder))];
  const bare = /@(ts|deno)-types\s*=\s*["'](?!npm:|jsr:|\.)/;
  assertEquals(files.filter((path) => bare.test(Deno.readTextFileSync(path))), []);
});
