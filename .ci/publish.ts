/**
 * Runs `deno publish`, with this script's arguments, in each package of the present workspace. At a
 * root that is itself a package, Deno would publish the root alone.
 *
 * @module
 */
import { type Package, packagesIn } from "./packages.ts";

/** Ends the process at the first failure. */
function publishAll(packages: readonly Package[], flags: readonly string[]): void {
  const isDry = flags.includes("--dry-run");
  for (const [index, { name, version, folder }] of packages.entries()) {
    console.log(`${isDry ? "Checking" : "Publishing"} ${name}@${version}`);
    const { success } = new Deno.Command(Deno.execPath(), {
      args: ["publish", ...flags],
      cwd: folder,
      stdin: "inherit",
      stdout: "inherit",
      stderr: "inherit",
    }).outputSync();
    if (success) continue;
    const done = isDry ? [] : packages.slice(0, index).map(({ name }) => name);
    console.error(
      `Cannot publish ${name}: see above. Published in this run: ${done.join(", ") || "nothing"}`,
    );
    Deno.exit(1);
  }
}

const packages = packagesIn(".");
// A published version is there for good, so none goes out until all would.
if (!Deno.args.includes("--dry-run")) publishAll(packages, ["--dry-run", ...Deno.args]);
publishAll(packages, Deno.args);
