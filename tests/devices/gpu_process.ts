/**
 * `deno test` gives each file a thread of one process, and that process sometimes crashes as it exits
 * if they have used Mesa. So `deno task test` hides every adapter from it, and a test that needs one
 * starts a process of its own.
 */
import { assert } from "@std/assert";
import { fileURLToPath } from "node:url";

/** Runs a script that sees the machine's adapters, and gives what it printed. It must end by itself. */
export async function runWithGpu(
  script: URL,
  { flags = [], args = [], env = {} }: {
    flags?: string[];
    args?: string[];
    env?: Record<string, string>;
  },
): Promise<string> {
  const { DENO_WEBGPU_BACKEND: _hidden, ...inherited } = Deno.env.toObject();
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", ...flags, fileURLToPath(script), ...args],
    clearEnv: true,
    env: { ...inherited, ...env },
    signal: AbortSignal.timeout(180_000),
  }).output();
  assert(code === 0, `It ended with ${code}: ${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}
