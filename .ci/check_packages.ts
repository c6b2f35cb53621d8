/**
 * Type-checks the source, and checks that each package is documented and would publish.
 *
 * @module
 */
interface Config {
  workspace?: string[];
  exports?: string | Record<string, string>;
}

function configOf(folder: string): Config {
  return JSON.parse(Deno.readTextFileSync(`${folder}/deno.json`));
}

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
  const output = new TextDecoder().decode(stderr), findings = output.split(/^(?=error\[)/m);
  const ours = findings.filter((finding) =>
    /^error\[/.test(finding) && !/--> .*\/@types\/three\//.test(finding)
  );
  if (ours.length === 0 && /Found \d+ documentation lint error/.test(output)) return;
  console.error(ours.join("") || output);
  Deno.exit(1);
}

function sourceIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return name === "node_modules" ? [] : sourceIn(path);
    return /\.tsx?$/.test(name) && !/_test\.tsx?$/.test(name) ? [path] : [];
  });
}

const members = configOf(".").workspace!;
const source = [...members.filter((member) => member !== "./tests"), "./.ci"].flatMap(sourceIn);
deno(".", "check", "--quiet", "mod.ts", ...source);

const packages = [...members, "."].filter((folder) => configOf(folder).exports);
const entries = packages.flatMap((folder) => {
  const { exports } = configOf(folder);
  return (typeof exports === "string" ? [exports] : Object.values(exports!)).map((entry) =>
    `${folder}/${entry}`
  );
});
lintDocs(entries);
for (const folder of packages) deno(folder, "publish", "--dry-run", "--allow-dirty", "--quiet");
console.log(`Checked ${source.length} source files and ${packages.length} packages`);
