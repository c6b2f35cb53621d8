import type { World } from "@basalt/core";
import { Camera, cameraView, CullState } from "@basalt/scene";
import { activeArea } from "./area.ts";
import type { Settings } from "./settings.ts";
import { cullEntities } from "./cull_entities.ts";

/** Decides `isActive`. It runs in the fixed step, where queries see no transient camera or entity. */
export function decideActivity(world: World, settings: Settings): void {
  const culled = world.query(CullState);
  if (culled.count() === 0) return;
  // The areas come first, so that a camera that is refused leaves every flag as it was.
  const areas = world.query(Camera).entities().map((camera) =>
    activeArea(world.get(camera, Camera), cameraView(world, camera), settings)
  );
  const { isActive } = world.columns(CullState);
  const initial = areas.length === 0 ? 1 : 0;
  culled.spans((start, end) => (isActive as unknown as Uint8Array).fill(initial, start, end));
  for (const area of areas) cullEntities(world, area, isActive);
}
