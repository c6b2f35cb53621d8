/**
 * Type-checks the source, and checks that each package is documented and would publish.
 *
 * @module
 */
import { pathToFileURL } from "node:url";
import { configOf, type Package, packagesIn } from "./packages.ts";

function deno(cwd: string, ...args: string[]): void {
  const command = new Deno.Command(Deno.execPath(), {
    args,
    cwd,
    stdout: "inherit",
    stderr: "inherit",
  });
  if (command.outputSync().success) return;
  console.error(`deno ${args[0]} failed in ${cwd}`);
  Deno.exit(1);
}

/**
 * All together, so that one package may name another's public types. One entry exports three.js, whose
 * own declarations are not ours to document.
 */
function lintDocs(entries: string[]): void {
  const { success, stderr } = new Deno.Command(Deno.execPath(), {
    args: ["doc", "--lint", ...entries],
    env: { NO_COLOR: "1" },
  }).outputSync();
  if (success) return;
  const output = new TextDecoder().decode(stderr);
  const findings = output.split(/^(?=error\[)/m);
  const ours = findings.filter((finding) =>
    /^error\[/.test(finding) && !/--> .*\/@types\/three\//.test(finding)
  );
  if (ours.length === 0 && /Found \d+ documentation lint error/.test(output)) return;
  console.error(ours.join("") || output);
  Deno.exit(1);
}

/** A dry run, which also refuses slow types, and a look at the files that it would upload. */
function checkUpload({ name, folder }: Package): void {
  const { success, stderr } = new Deno.Command(Deno.execPath(), {
    args: ["publish", "--dry-run", "--allow-dirty"],
    cwd: folder,
    env: { NO_COLOR: "1" },
  }).outputSync();
  const output = new TextDecoder().decode(stderr);
  const base = pathToFileURL(`${folder}/`).href;
  const files = [...output.matchAll(/^ +(file:\S+) \(/gm)].map(([, url]) => url.slice(base.length));
  const faults = !success ? [output] : [
    ...["README.md", "LICENSE"].filter((file) => !files.includes(file))
      .map((file) => `it would go out without ${file}`),
    ...files.filter((file) => /_test\.|fixture/.test(file))
      .map((file) => `it would upload ${file}. Add that to publish.exclude`),
  ];
  for (const fault of faults) console.error(`Cannot publish ${name}: ${fault}`);
  if (faults.length > 0) Deno.exit(1);
}

function sourceIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return name === "node_modules" ? [] : sourceIn(path);
    // A file that ends in .as.ts is AssemblyScript, which its own compiler checks.
    return /\.tsx?$/.test(name) && !/(_test|\.as)\.tsx?$/.test(name) ? [path] : [];
  });
}

const members = configOf(".").workspace!;
const source = [...members.filter((member) => member !== "./tests"), "./.ci"].flatMap(sourceIn);
deno(".", "check", "--quiet", "mod.ts", ...source);

const packages = packagesIn(".");
lintDocs(packages.flatMap(({ entries }) => Object.values(entries)));
packages.forEach(checkUpload);
console.log(`Checked ${source.length} source files and ${packages.length} packages`);
