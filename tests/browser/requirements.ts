/** Tests that need a program which a machine may not have. */
import { spawnSync } from "node:child_process";

/** Something that a test needs. */
export interface Requirement {
  readonly name: string;
  readonly isMet: boolean;
}

/** Where Chromium is, or "" if it is not installed. */
export const CHROMIUM_PATH: string =
  spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout?.trim() ?? "";

export const CHROMIUM: Requirement = { name: "Chromium", isMet: CHROMIUM_PATH !== "" };

/** Asks Deno rather than Basalt, so that a broken device fails its tests and does not skip them. */
export function vulkan(): Requirement {
  const { status } = spawnSync(
    Deno.execPath(),
    ["eval", "--no-config", "Deno.exit(await navigator.gpu.requestAdapter() ? 0 : 1)"],
    { env: { ...Deno.env.toObject(), DENO_WEBGPU_BACKEND: "vulkan" } },
  );
  return { name: "a Vulkan driver", isMet: status === 0 };
}

/**
 * A test that is skipped, with the reason in its name, where something that it needs is missing.
 * With `BASALT_REQUIRE_ALL` set it runs regardless, and so fails.
 */
export function testWith(
  needs: readonly Requirement[],
  name: string,
  fn: (test: Deno.TestContext) => void | Promise<void>,
): void {
  const missing = needs.filter(({ isMet }) => !isMet).map(({ name }) => name).join(" and ");
  Deno.test({
    name: missing ? `${name} (needs ${missing}, not installed)` : name,
    ignore: missing !== "" && !Deno.env.has("BASALT_REQUIRE_ALL"),
    fn,
  });
}
