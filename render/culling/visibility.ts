import type { World } from "@basalt/core";
import { Camera, CullState, currentView, viewCamera } from "@basalt/scene";
import { renderArea } from "./area.ts";
import type { Settings } from "./settings.ts";
import { cullEntities } from "./cull_entities.ts";

/** Decides `isVisible`, for simulation and transient entities alike. With no camera, all are. */
export function decideVisibility(world: World, settings: Settings): void {
  const culled = world.query(CullState);
  if (culled.count() === 0) return;
  const camera = viewCamera(world);
  const { isVisible, wasSeen } = world.columns(CullState);
  if (camera === undefined) {
    for (const row of culled.rows()) {
      isVisible[row] = 1;
      wasSeen[row] = 0;
    }
    return;
  }
  cullEntities(
    world,
    renderArea(world.get(camera, Camera), currentView(world)!, settings),
    wasSeen,
  );
  // Rows without a CullState mean nothing, so the whole column can go in one copy.
  (isVisible as unknown as Uint8Array).set(wasSeen as unknown as Uint8Array);
}
