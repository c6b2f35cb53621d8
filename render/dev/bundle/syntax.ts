/** Finds things in the bundler's output, which is plain JavaScript with no unused code left. */
import { type AnyNode, type CallExpression, type NewExpression, parse, type Program } from "acorn";
import { simple as walk } from "acorn-walk";

/** A range of a script's text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A place where a script names another file. */
export interface Reference {
  readonly kind: "static import" | "dynamic import" | "worker" | "package file" | "sound file";
  readonly specifier: string;
  /** The string that holds the specifier, with its quotes. */
  readonly literal: Span;
  /** The whole statement or expression. */
  readonly whole: Span;
  /** A worker's second argument. */
  readonly options?: Span;
}

/** An npm specifier that ends in a file with an extension. */
const FILE_OF_PACKAGE = /^npm:\/?(@[^/]+\/)?[^@/][^/]*\/.*\.\w+$/;
const SCRIPT = /\.([cm]?[jt]s|[jt]sx)$/i;
const SOUND = /\.(wav|mp3|og[ga]|opus|m4a|aac|flac)$/i;

export function isSoundName(name: string): boolean {
  return SOUND.test(name);
}

export function findReferences(code: string): Reference[] {
  const mentions: Reference[] = [];
  function add(
    kind: Reference["kind"],
    whole: Span,
    literal?: AnyNode | null,
    options?: Span,
  ): void {
    const specifier = literal ? textOf(literal) : undefined;
    if (!literal || specifier === undefined) return;
    mentions.push({
      kind,
      specifier,
      literal: spanOf(literal),
      whole: spanOf(whole),
      options: options && spanOf(options),
    });
  }
  walk(parseModule(code), {
    ImportDeclaration: (node) => add("static import", node, node.source),
    ExportAllDeclaration: (node) => add("static import", node, node.source),
    ExportNamedDeclaration: (node) => add("static import", node, node.source),
    ImportExpression: (node) => add("dynamic import", node, node.source),
    NewExpression(node) {
      add("worker", node, workerPathOf(node), node.arguments[1]);
      add("sound file", node, soundPathOf(node));
    },
    CallExpression(node) {
      add("package file", node, packageFileOf(node));
      add("sound file", node, soundPathOf(node));
    },
  });
  return mentions;
}

/** The expression after `export default`, which the bundler writes only for a CommonJS module. */
export function findCommonJsExports(code: string): string | undefined {
  if (!code.includes("export default")) return undefined;
  const statement = parseModule(code).body.find((node) => node.type === "ExportDefaultDeclaration");
  return statement && code.slice(statement.declaration.start, statement.declaration.end);
}

/** Each `import.meta.main`. The bundler leaves only those of the entry module. */
export function findImportMetaMain(code: string): Span[] {
  if (!code.includes("import.meta.main")) return [];
  const spans: Span[] = [];
  walk(parseModule(code), {
    MemberExpression(node) {
      if (isImportMeta(node, "main")) spans.push(spanOf(node));
    },
  });
  return spans;
}

function parseModule(code: string): Program {
  return parse(code, { ecmaVersion: "latest", sourceType: "module" });
}

/** A copy, so that the syntax tree can be freed. */
function spanOf({ start, end }: Span): Span {
  return { start, end };
}

function workerPathOf({ callee, arguments: [url] }: NewExpression): AnyNode | undefined {
  const isWorker = isGlobal(callee, "Worker") || isGlobal(callee, "SharedWorker");
  return isWorker && url ? relativePathOf(url) : undefined;
}

function soundPathOf(node: CallExpression | NewExpression): AnyNode | undefined {
  const path = relativePathOf(node);
  const text = path && textOf(path) || "";
  return isSoundName(text) && !URL.canParse(text) ? path : undefined;
}

/** The `path` of `new URL(path, import.meta.url)`, of its `href`, or of `import.meta.resolve(path)`. */
function relativePathOf(node: AnyNode): AnyNode | undefined {
  const url = objectOf(node, "href") ?? node;
  if (url.type === "CallExpression" && isImportMeta(url.callee, "resolve")) return url.arguments[0];
  if (url.type !== "NewExpression" || !isGlobal(url.callee, "URL")) return undefined;
  const [path, base] = url.arguments;
  return base && isImportMeta(base, "url") ? path : undefined;
}

/** The argument of `import.meta.resolve("npm:package@1.0.0/file")`, unless that file is a script. */
function packageFileOf({ callee, arguments: [argument] }: CallExpression): AnyNode | undefined {
  if (!argument || !isImportMeta(callee, "resolve")) return undefined;
  const specifier = textOf(argument) ?? "";
  return FILE_OF_PACKAGE.test(specifier) && !SCRIPT.test(specifier) ? argument : undefined;
}

function isGlobal(node: AnyNode, name: string): boolean {
  const owner = objectOf(node, name);
  if (owner?.type === "Identifier") return ["globalThis", "self", "window"].includes(owner.name);
  return node.type === "Identifier" && node.name === name;
}

function isImportMeta(node: AnyNode, property: string): boolean {
  const owner = objectOf(node, property);
  return owner?.type === "MetaProperty" && owner.meta.name === "import";
}

/** The `object` of `object.property`. */
function objectOf(node: AnyNode, property: string): AnyNode | undefined {
  if (node.type !== "MemberExpression" || node.computed) return undefined;
  const isMatch = node.property.type === "Identifier" && node.property.name === property;
  return isMatch ? node.object : undefined;
}

function textOf(node: AnyNode): string | undefined {
  if (node.type === "Literal" && typeof node.value === "string") return node.value;
  if (node.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0].value.cooked ?? undefined;
}
