import { assert, assertEquals, assertStringIncludes } from "@std/assert";

const MAIN = new URL("../../examples/rockfall/main.ts", import.meta.url).href;

async function run(...args: string[]): Promise<{ code: number; out: string; error: string }> {
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", MAIN, ...args],
  }).output();
  const decoder = new TextDecoder();
  return { code, out: decoder.decode(stdout), error: decoder.decode(stderr) };
}

Deno.test("the command plays a seed with no permissions, and prints its digest", async () => {
  const { code, out } = await run("--seed", "2");
  assertEquals(code, 0);
  assert(/^Rockfall, seed 2: (won|lost) [^]*\ndigest [0-9a-f]{16}\n$/.test(out), out);
});

Deno.test("the command explains itself, and refuses bad arguments", async () => {
  assertStringIncludes((await run("--help")).out, "Usage: deno task rockfall");
  for (const [args, message] of [[["--seed", "1.5"], 'not "1.5"'], [["--sed"], "--sed"]] as const) {
    const { code, out, error } = await run(...args);
    assertEquals([code, out], [2, ""]);
    assertStringIncludes(error, message);
  }
});
