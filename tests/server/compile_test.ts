import { assert, assertEquals } from "@std/assert";
import { testWith } from "../browser/requirements.ts";
import { MAIN, permissionsOf, ROOT, tempFolder } from "./fixtures.ts";
import { checkJoining } from "./join.ts";

/**
 * `deno compile` downloads its runtime. Where it cannot, this names Deno 1.41, the last that serves as its
 * own runtime, and the server is bundled for it.
 */
const OLD_DENO = Deno.env.get("BASALT_OLD_DENO");

async function run(program: string, args: string[], env = {}, cwd = ROOT) {
  const { success, stderr } = await new Deno.Command(program, { args, env, cwd }).output();
  assert(success, new TextDecoder().decode(stderr));
}

Deno.test("the executable has the permissions that the server is tested with", () => {
  assertEquals(permissionsOf("compile"), permissionsOf("server"));
});

testWith(
  [{ name: "BASALT_OLD_DENO", isMet: OLD_DENO !== undefined }],
  "the compiled server is joined, and SIGTERM saves",
  async () => {
    using folder = tempFolder();
    const deno = Deno.execPath(),
      output = `${folder.path}/server`,
      script = `${folder.path}/server.js`;
    const compile = ["compile", "--no-check", ...permissionsOf("compile"), "--output", output];
    if (OLD_DENO === undefined) await run(deno, [...compile, MAIN]);
    else {
      await run(deno, ["bundle", "--output", script, MAIN]);
      await run(OLD_DENO, [...compile, "--no-config", "--unstable-fs", script], {
        DENORT_BIN: OLD_DENO,
      }, folder.path);
    }
    await checkJoining("SIGTERM", output);
  },
);
