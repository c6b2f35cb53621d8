/**
 * Checks that each statement declares one variable. The rule runs here and not in `deno lint`, which
 * has crashed with a segmentation fault while it had a plugin.
 */
import { assert, assertEquals } from "@std/assert";
import { fileURLToPath } from "node:url";

/** Names that may share a statement. Each may have the same text around it, as in `minX, minY`. */
const TIGHT_GROUPS = [
  ["x", "y", "z", "w"],
  ["r", "g", "b", "a"],
  ["u", "v"],
  ["0", "1", "2", "3"],
  ["width", "height", "depth"],
];

/** Whether some names differ only in the members of one tight group. */
function isTightGroup(names: readonly string[]): boolean {
  return TIGHT_GROUPS.some((group) => {
    const patterns = names.map((name) => patternsOf(name, group));
    return patterns[0].some((pattern) => patterns.every((each) => each.includes(pattern)));
  });
}

/** What is left of a name without a member of the group at its start or its end. */
function patternsOf(name: string, group: readonly string[]): string[] {
  const lower = name.toLowerCase();
  return group.flatMap((member) => [
    ...lower.startsWith(member) ? [`*${lower.slice(member.length)}`] : [],
    ...lower.endsWith(member) ? [`${lower.slice(0, -member.length)}*`] : [],
  ]);
}

const oneDeclaration: Deno.lint.Rule = {
  create: (context) => ({
    VariableDeclaration(node) {
      const { declarations, parent } = node;
      if (declarations.length < 2 || parent.type === "ForStatement") return;
      const names = declarations.map(({ id }) => id.type === "Identifier" ? id.name : "");
      const isOneLine = !context.sourceCode.getText(node).includes("\n");
      if (isOneLine && isTightGroup(names)) return;
      context.report({ node, message: "It declares several variables" });
    },
  }),
};

const plugin: Deno.lint.Plugin = { name: "basalt", rules: { "one-declaration": oneDeclaration } };

/** The number of each line that starts a statement which breaks the rule. */
function faultyLines(path: string, source: string): number[] {
  return Deno.lint.runPlugin(plugin, path, source)
    .map(({ range }) => source.slice(0, range[0]).split("\n").length);
}

function sourceFilesIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return /^(\.git|node_modules|dist)$/.test(name) ? [] : sourceFilesIn(path);
    return /\.tsx?$/.test(name) ? [path] : [];
  });
}

Deno.test("the rule refuses unrelated variables, and allows a group such as x, y, z", () => {
  const source = "const minX = 0, minY = 0;\nconst speed = 1, name = 2;\nconst alone = 3;";
  assertEquals(faultyLines("example.ts", source), [2]);
});

Deno.test("each statement declares one variable, except for a group such as x, y, z", () => {
  const files = sourceFilesIn(fileURLToPath(new URL("..", import.meta.url)));
  assert(files.length > 1000);
  const faults = files.flatMap((path) =>
    faultyLines(path, Deno.readTextFileSync(path)).map((line) => `${path}:${line}`)
  );
  assertEquals(faults, []);
});
