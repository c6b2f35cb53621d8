import { openDevice } from "@basalt/backend/cpu";
import type { Pixels } from "@basalt/render";
import { vulkan } from "../browser/requirements.ts";
import { bundle, serveScript, type Site } from "../browser/site.ts";
import { runWithGpu } from "./gpu_process.ts";
import type { PageApi } from "./page.ts";
import { HEIGHT, WIDTH } from "./scene_objects.ts";
import { drawScene, type SceneName } from "./scenes.ts";
import type { CheckResults } from "./checks.ts";

declare global {
  /** Only in code that runs in the page. */
  var pageApi: PageApi;
}

export const SIZE = { width: WIDTH, height: HEIGHT };

export const VULKAN = [vulkan()];

export const BROWSER_ENTRIES = [["/web", "webgl2"], ["/web-gpu", "webgpu"]] as const;

/** What those checks see in a process of their own, which has no permissions. */
export async function runChecks<Name extends keyof CheckResults>(
  args: Name[],
  env: Record<string, string> = {},
): Promise<Pick<CheckResults, Name>> {
  const printed = await runWithGpu(new URL("checks.ts", import.meta.url), { args, env });
  return JSON.parse(printed, (key, value) => key === "data" ? Uint8Array.fromBase64(value) : value);
}

let results: Promise<CheckResults> | undefined;

/** Every check, run once on the machine's own adapter. */
export const onWebGpu = (): Promise<CheckResults> => results ??= runChecks<keyof CheckResults>([]);

let script: Promise<string> | undefined;

export async function servePage(): Promise<Site> {
  return serveScript(await (script ??= bundle(new URL("page.ts", import.meta.url))));
}

const references = new Map<SceneName, Pixels>();

export async function drawnInSoftware(name: SceneName): Promise<Pixels> {
  if (!references.has(name)) {
    await using device = await openDevice(SIZE);
    references.set(name, await drawScene(device, name));
  }
  return references.get(name)!;
}
