import { assert, assertEquals } from "@std/assert";
import { startProgram } from "../browser/program.ts";
import { testWith } from "../browser/requirements.ts";
import { kernelReport } from "../kernels/report.ts";
import { MAIN, permissionsOf, ROOT, tempFolder } from "./fixtures.ts";
import { checkJoining } from "./join.ts";
import { Clients } from "./tally_fixtures.ts";

/**
 * `deno compile` downloads its runtime. Where it cannot, this names Deno 1.41, the last that serves as its
 * own runtime, and the server is bundled for it.
 */
const OLD_DENO = Deno.env.get("BASALT_OLD_DENO");

/** That Deno gives these only to npm packages, and in a bundle `ws` is no longer one. */
const NODE_GLOBALS = `globalThis.Buffer = (await import("node:buffer")).Buffer;
globalThis.process = (await import("node:process")).default;
globalThis.setImmediate = (await import("node:timers")).setImmediate;
`;
/** It lacks these, and the bundler makes their imports static. So its servers need `--no-store`. */
const STORE_IMPORTS = /^import (.* from "node:sqlite"|\{ crc32.* from "node:zlib");$/gm;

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
  // That Deno runs `using` only in TypeScript.
  const script = `${folder}/server.ts`;
  const args = ["compile", "--no-check", ...permissionsOf("compile"), "--output", output];
  if (OLD_DENO === undefined) await run(deno, [...args, main]);
  else {
    await run(deno, ["bundle", "--output", script, main]);
    const bundle = Deno.readTextFileSync(script).replace(STORE_IMPORTS, "");
    Deno.writeTextFileSync(script, NODE_GLOBALS + bundle);
    const env = { DENORT_BIN: OLD_DENO };
    await run(OLD_DENO, [...args, "--no-config", "--unstable-fs", script], env, folder);
  }
  return output;
}

const NEEDS = [{ name: "BASALT_OLD_DENO", isMet: OLD_DENO !== undefined }];

testWith(NEEDS, "the compiled server is joined, and stops on SIGTERM", async () => {
  using folder = tempFolder();
  await checkJoining("SIGTERM", await compile(MAIN, folder.path));
});

testWith(NEEDS, "a compiled serveGame with no store is joined, and stops cleanly", async () => {
  using folder = tempFolder();
  const program = await compile("tests/server/tally_server.ts", folder.path);
  await using server = startProgram(["--no-store", "--port", "0"], program);
  await using clients = new Clients();
  const [, url] = await server.says(/Serving Tally at (\S+)\n/);
  const ann = await clients.enter(url, { secret: "a secret of enough letters" });
  ann.client.send(5);
  await clients.until(() => ann.tally().total === 5);
  assertEquals(await server.end(), 0, server.output);
  await clients.until(() => ann.sockets[0].bye === "the server has stopped");
});

testWith(NEEDS, "a compiled program runs the kernels, to the same digest", async () => {
  using folder = tempFolder();
  const program = await compile("tests/kernels/print_report.ts", folder.path);
  const { stdout } = await new Deno.Command(program).output();
  assertEquals(JSON.parse(new TextDecoder().decode(stdout)), { ...kernelReport(), usesSimd: true });
});
