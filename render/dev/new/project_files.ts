/** The files of a new game that are not code. */
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../deno.json" with { type: "json" };
import { isWithin, pathFrom, tryStat } from "../support/files.ts";
import { escapeHtml } from "../support/html.ts";

const PACKAGES = ["audio", "backend", "core", "dev", "render", "scene", "ui"];

export function projectFiles(folder: string): Record<string, string> {
  return {
    "deno.json": configFor(folder),
    "index.html": pageFor(basename(folder)),
    "style.css": STYLES,
    ".gitignore": "dist/\n",
  };
}

/** The clone of Basalt that this runs from, unless it came from a registry. */
function findClone(): string | undefined {
  if (!import.meta.url.startsWith("file:")) return undefined;
  const root = fileURLToPath(new URL("../../../", import.meta.url));
  return tryStat(join(root, "core", "deno.json")) && root;
}

function configFor(folder: string): string {
  const clone = findClone();
  const link = clone && pathFrom(folder, clone);
  const specifierOf = (name: string) => `jsr:@basalt/${name}@^${manifest.version}`;
  const dev = `deno run -A ${specifierOf("dev")}`;
  const config = {
    links: link && [isWithin(folder, clone) ? `./${link}` : link],
    tasks: {
      dev: `${dev} serve --open`,
      test: "deno test --allow-read",
      headless: "deno run --allow-read --allow-write --allow-env=INIT_CWD main.ts",
      build: `${dev} build`,
    },
    imports: {
      ...Object.fromEntries(PACKAGES.map((name) => [`@basalt/${name}`, specifierOf(name)])),
      preact: "npm:preact@^11.2.0",
    },
    compilerOptions: {
      lib: ["deno.window", "dom", "dom.iterable"],
      jsx: "react-jsx",
      jsxImportSource: "preact",
    },
    fmt: { lineWidth: 100 },
    exclude: ["dist"],
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}

function pageFor(title: string): string {
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${escapeHtml(title)}</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="./style.css">
    <script type="module" src="./play.tsx"></script>
  </head>
  <body></body>
</html>
`;
}

const STYLES = `.score {
  position: absolute;
  top: 10px;
  left: 10px;
  display: flex;
  gap: 20px;
  font-size: 20px;
  font-weight: 700;
}

.gems {
  color: #ffc845;
}
`;
