import { openDevice } from "@basalt/backend/cpu";
import type { Pixels } from "@basalt/render";
import { vulkan } from "../browser/requirements.ts";
import { bundle, serveScript, type Site } from "../browser/site.ts";
import { runWithGpu } from "./gpu_process.ts";
import type { Kit } from "./page.ts";
import { HEIGHT, WIDTH } from "./props.ts";
import { drawScene, type SceneName } from "./scenes.ts";
import type { Seen } from "./trials.ts";

declare global {
  /** Only in code that runs in the page. */
  var kit: Kit;
}

export const SIZE = { width: WIDTH, height: HEIGHT };

export const VULKAN = [vulkan()];

export const BROWSER_ENTRIES = [["/web", "webgl2"], ["/web-gpu", "webgpu"]] as const;

/** What those trials see in a process of their own, which has no permissions. */
export async function runTrials<Name extends keyof Seen>(
  args: Name[],
  env: Record<string, string> = {},
): Promise<Pick<Seen, Name>> {
  const printed = await runWithGpu(new URL("trials.ts", import.meta.url), { args, env });
  return JSON.parse(printed, (key, value) => key === "data" ? Uint8Array.fromBase64(value) : value);
}

let seen: Promise<Seen> | undefined;

/** Every trial, run once on the machine's own adapter. */
export const onWebGpu = (): Promise<Seen> => seen ??= runTrials<keyof Seen>([]);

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
