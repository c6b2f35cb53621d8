/** The project's own rules for `deno lint`. `deno lint --fix` applies them. */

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

      const keyword = parent.type === "ExportNamedDeclaration" ? `export ${node.kind}` : node.kind;
      context.report({
        node,
        message: "Declare one variable in each statement, except for a group such as x, y, z",
        fix: (fixer) =>
          declarations.slice(1).map((declaration, index) => {
            const gap: Deno.lint.Range = [declarations[index].range[1], declaration.range[0]];
            const comments = context.sourceCode.text.slice(...gap).replace(",", "").trimEnd();
            return fixer.replaceTextRange(gap, `;${comments}\n${keyword} `);
          }),
      });
    },
  }),
};

const plugin: Deno.lint.Plugin = { name: "basalt", rules: { "one-declaration": oneDeclaration } };
export default plugin;
