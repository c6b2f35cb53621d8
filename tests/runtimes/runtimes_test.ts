/** The same games, from source under Deno and as a minified bundle under other engines. */
import { assert, assertEquals } from "@std/assert";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const ENTRY = "tests/runtimes/digests.ts";

function run(command: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  assert(status === 0, `${command} failed: ${error ?? stderr}`);
  return stdout;
}

let fromSource;
const expected = () => fromSource ??= JSON.parse(run(Deno.execPath(), "run", "-A", ENTRY, ROOT));

let minified: string | undefined;
const FLAGS = ["--quiet", "--minify", "--platform=browser", "--external=node:*"];
const bundled = () => minified ??= run(Deno.execPath(), "bundle", ...FLAGS, ENTRY);

for (const [runtime, command] of [["Deno", Deno.execPath()], ["Node", "node"], ["Bun", "bun"]]) {
  const isMissing = spawnSync(command, ["--version"]).status !== 0;
  Deno.test({
    name: `a minified bundle gives the same digests under ${runtime}${
      isMissing ? ", which is not installed" : ""
    }`,
    ignore: isMissing && !Deno.env.has("BASALT_REQUIRE_ALL"),
    fn() {
      const folder = Deno.makeTempDirSync();
      const bundle = `${folder}/digests.mjs`;
      try {
        assert(!bundled().includes("function countLaps"), "the bundle kept its names");
        Deno.writeTextFileSync(bundle, bundled());
        assertEquals(
          JSON.parse(run(command, ...runtime === "Deno" ? ["run", "-A"] : [], bundle, ROOT)),
          expected(),
        );
        const { digest } = expected().kernels;
        assertEquals(expected().kernels, { usesSimd: true, digest, plainDigest: digest });
        assertEquals(expected().replayed, expected().loaded);
      } finally {
        Deno.removeSync(folder, { recursive: true });
      }
    },
  });
}
