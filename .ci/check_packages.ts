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
// Together, so that one package may name another's public types.
deno(".", "doc", "--lint", ...entries);
for (const folder of packages) deno(folder, "publish", "--dry-run", "--allow-dirty", "--quiet");
console.log(`Checked ${source.length} source files and ${packages.length} packages`);
