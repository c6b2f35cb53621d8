import { assert, assertEquals } from "@std/assert";
import { testWith } from "../browser/requirements.ts";
import { kernelReport } from "../kernels/report.ts";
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

/** Gives the path of the executable. */
async function compile(main: string, folder: string): Promise<string> {
  const deno = Deno.execPath();
  const output = `${folder}/server`;
  const script = `${folder}/server.js`;
  const args = ["compile", "--no-check", ...permissionsOf("compile"), "--output", output];
  if (OLD_DENO === undefined) await run(deno, [...args, main]);
  else {
    await run(deno, ["bundle", "--output", script, main]);
    const env = { DENORT_BIN: OLD_DENO };
    await run(OLD_DENO, [...args, "--no-config", "--unstable-fs", script], env, folder);
  }
  return output;
}

const NEEDS = [{ name: "BASALT_OLD_DENO", isMet: OLD_DENO !== undefined }];

testWith(NEEDS, "the compiled server is joined, and SIGTERM saves", async () => {
  using folder = tempFolder();
  await checkJoining("SIGTERM", await compile(MAIN, folder.path));
});

testWith(NEEDS, "a compiled program runs the kernels, to the same digest", async () => {
  using folder = tempFolder();
  const program = await compile("tests/kernels/print_report.ts", folder.path);
  const { stdout } = await new Deno.Command(program).output();
  assertEquals(JSON.parse(new TextDecoder().decode(stdout)), { ...kernelReport(), usesSimd: true });
});
