import { openDevice } from "@basalt/backend/cpu";
import type { Pixels } from "@basalt/render";
import { vulkan } from "../browser/requirements.ts";
import { bundle, serveScript, type Site } from "../browser/site.ts";
import type { Kit } from "./page.ts";
import { HEIGHT, WIDTH } from "./props.ts";
import { drawScene, type SceneName } from "./scenes.ts";

declare global {
  /** Only in code that runs in the page. */
  var kit: Kit;
}

export const SIZE = { width: WIDTH, height: HEIGHT };

export const VULKAN = [vulkan()];

export const BROWSER_ENTRIES = [["/web", "webgl2"], ["/web-gpu", "webgpu"]] as const;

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
