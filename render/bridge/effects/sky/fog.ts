import type { VoxelWorld } from "@basalt/voxel";
import type { VoxelLink } from "../../stage/stage_internals.ts";
import type { Fog } from "../../three.ts";
import type { FogRange } from "./options.ts";
import type { ViewShape } from "./view_shape.ts";

/** Where automatic fog starts, as a share of where it ends. */
const CLEAR_SHARE = 0.55;
/** Where fog starts and ends behind a field's centre, in the field's radii. */
const FIELD_NEAR = 0.5;
const FIELD_FAR = 5;
/** How far one sees in a fluid, in metres. */
const FLUID_VISIBILITY = 20;
/** How bright a fluid's fog is, against its surface, at midnight and at noon. */
const FLUID_AT_NIGHT = 0.03;
const FLUID_BY_DAY = 0.5;

/** Sets the fog's distances. Automatic fog ends where the first of the view's limits is. */
export function placeFog(
  fog: Fog,
  range: FogRange | "auto",
  view: ViewShape,
  voxels: VoxelLink | undefined,
): void {
  // A narrow window moves a camera back from its field, so the fog must move back with it.
  const start = view.hasField ? view.eye.distanceTo(view.fieldSphere.center) : 0;
  if (range !== "auto") {
    fog.near = start + range.near;
    fog.far = start + range.far;
    return;
  }
  // An orthographic camera's depth is arbitrary, so its far plane is no horizon to fade towards.
  const span = view.far - view.near;
  fog.near = view.near + (view.isOrthographic ? span : CLEAR_SHARE * span);
  fog.far = fog.near + (1 - CLEAR_SHARE) * span;
  if (view.hasField) {
    const { radius } = view.fieldSphere;
    fog.near = start + FIELD_NEAR * radius;
    // A far plane that is close behind the field must not put the field in fog.
    fog.far = Math.max(fog.near + radius, Math.min(view.far, start + FIELD_FAR * radius));
  }
  if (voxels) hideEdgeOfBlocks(fog, view, voxels);
}

function hideEdgeOfBlocks(fog: Fog, view: ViewShape, voxels: VoxelLink): void {
  const blocks = voxels.blocks();
  if (!blocks) return;
  // Fog goes by depth, and at the sides of the picture the edge is at less depth than in the middle.
  const sideDistance = view.isOrthographic ? 1 : Math.hypot(1, view.halfWidth);
  const reach = voxels.chunks.viewDistance / sideDistance;
  // The view distance is along the ground, so all of it is deeper for a camera that looks down on it.
  const drop = Math.max(0, view.eye.y - blocks.sizeY / 2) * Math.max(0, -view.forward.y);
  fog.near = Math.min(fog.near, drop + CLEAR_SHARE * reach);
  fog.far = Math.min(fog.far, drop + reach);
}

/** If the eye is in a fluid, makes the fog short and of the fluid's colour, and returns true. */
export function fillWithFluid(
  fog: Fog,
  { eye }: ViewShape,
  blocks: VoxelWorld,
  voxelLight: number,
): boolean {
  const fluid = blocks.fluidAt([eye.x, eye.y, eye.z]);
  if (!fluid) return false;
  fog.color.set(fluid.material.color)
    .multiplyScalar(FLUID_AT_NIGHT + (FLUID_BY_DAY - FLUID_AT_NIGHT) * voxelLight);
  fog.near = -FLUID_VISIBILITY / 2; // What is close is tinted too.
  fog.far = FLUID_VISIBILITY;
  return true;
}
