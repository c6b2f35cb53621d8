/**
 * Lists what every entry point exports. After you add a name on purpose, run this to record it:
 *
 * ```sh
 * deno run -A tests/release/public_names.ts
 * ```
 *
 * @module
 */
import { fileURLToPath, pathToFileURL } from "node:url";
import { packagesIn } from "../../.ci/packages.ts";

export const LIST = new URL("./public_names.txt", import.meta.url);
const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** These only export the names of others. `contents_test.ts` checks those of the first. */
const SKIPPED = ["@basalt/engine", "@basalt/render/three"];

const MEMBER_KEYS = ["constructors", "properties", "methods"];

interface Documented {
  readonly jsDoc?: { readonly tags?: readonly { readonly kind: string }[] };
}

interface Member extends Documented {
  readonly name: string;
  readonly accessibility?: string;
}

interface Declaration extends Documented {
  readonly declarationKind: string;
  readonly def?: unknown;
}

interface DocSymbol {
  readonly name: string;
  readonly declarations: readonly Declaration[];
}

function isInternal({ jsDoc }: Documented): boolean {
  return jsDoc?.tags?.some(({ kind }) => kind === "internal") ?? false;
}

/** The members of a class or a type, with those of the object types in its signatures. */
function membersIn(node: unknown): Member[] {
  if (typeof node !== "object" || node === null) return [];
  return Object.entries(node).flatMap(([key, value]) => {
    if (!MEMBER_KEYS.includes(key)) return membersIn(value);
    return (value as Member[])
      .filter(({ accessibility }) => accessibility !== "private")
      .flatMap((member) => isInternal(member) ? [member] : [member, ...membersIn(member)]);
  });
}

function linesOf(entry: string, { name, declarations }: DocSymbol): string[] {
  const exported = declarations.filter(({ declarationKind }) => declarationKind === "export");
  if (exported.length === 0) return [];
  if (exported.some(isInternal)) return [`${entry} ${name} (internal)`];
  const members = exported.flatMap(({ def }) => membersIn(def))
    .map((member) => `${entry} ${name}.${member.name}${isInternal(member) ? " (internal)" : ""}`);
  return [`${entry} ${name}`, ...members];
}

/** One line for each name and each member, in order. */
export async function publicNames(): Promise<string[]> {
  const entries = packagesIn(ROOT).flatMap(({ entries }) => Object.entries(entries))
    .filter(([entry]) => !SKIPPED.includes(entry));
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["doc", "--json", "--quiet", ...entries.map(([, path]) => path)],
    cwd: ROOT,
  }).output();
  if (!success) throw new Error(`Cannot list the exports: ${new TextDecoder().decode(stderr)}`);
  const { nodes } = JSON.parse(new TextDecoder().decode(stdout));
  const lines = entries.flatMap(([entry, path]) => {
    const symbols: DocSymbol[] = nodes[pathToFileURL(path).href].symbols;
    return symbols.flatMap((symbol) => linesOf(entry, symbol));
  });
  return [...new Set(lines)].sort();
}

if (import.meta.main) await Deno.writeTextFile(LIST, `${(await publicNames()).join("\n")}\n`);
