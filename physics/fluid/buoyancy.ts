/**
 * Floats dynamic bodies. Each cell of a body is lifted by the weight of the fluid that it displaces.
 * Nothing here wakes a body, so one that has come to rest can sleep.
 *
 * @module
 */
import { extentOf } from "../body/extent.ts";
import type { Bounds } from "../math/bounds.ts";
import {
  add,
  apply,
  type Isometry,
  isometryOf,
  locate,
  multiply,
  scaled,
  type Vector,
} from "../math/isometry.ts";
import type { BodyRecord, Space } from "../space/space.ts";
import { type Cell, cellsOf } from "./float_cells.ts";
import { DRY, type Fluids } from "./fluids.ts";

/** Of every fluid, in kilograms for each cubic metre. */
const FLUID_DENSITY = 1000;
/** The most that a body is lifted by, in its own weights. The default density would otherwise give 1,000. */
const MAX_LIFT = 10;
/** How quickly a floating body loses speed and spin, for each second. */
const DRAG = 3;
/** The most of its speed that drag takes in one step. */
const MAX_SLOWING = 0.5;
/** Times the step squared, the least half height of a cell. A thinner one would bounce out in one step. */
const MIN_HALF_HEIGHT = MAX_LIFT * 9.81;
/** Up to this reach, one test of the bounds around a body is quicker than those of its cells. */
const SMALL_REACH = 3;

export function floatBody(space: Space, fluids: Fluids, record: BodyRecord): void {
  const { body } = record;
  if (isSurelyDry(space, fluids, record)) return;
  const cells = cellsOf(space, record);
  const volume = cells.reduce((sum, cell) => sum + cell.volume, 0);
  if (!(volume > 0)) return;
  const { dt } = space.world;
  const pose = locate(body);
  const mass = body.mass();
  const density = Math.min(FLUID_DENSITY, MAX_LIFT * mass / volume);
  const gravity = Math.max(0, -space.raw.gravity.y * body.gravityScale());
  const centerOfMass = apply(pose, body.localCom());

  let wetVolume = 0;
  let lift = 0;
  let torqueX = 0;
  let torqueZ = 0;
  for (const cell of cells) {
    const center = apply(pose, cell.center);
    const { share, lifted } = fluids.immersionOf(boundsOfCell(cell, center, pose, dt));
    const force = density * gravity * cell.volume * (cell.isBall ? shareOfBall(lifted) : lifted);
    wetVolume += cell.volume * (cell.isBall ? shareOfBall(share) : share);
    lift += force;
    torqueX -= (center.z - centerOfMass.z) * force;
    torqueZ += (center.x - centerOfMass.x) * force;
  }
  if (wetVolume === 0) return;

  // Drag follows the displaced mass, and for a body that sinks, its own.
  const wetness = Math.max(density * wetVolume / mass, wetVolume / volume);
  const slowing = Math.min(MAX_SLOWING, DRAG * wetness * dt);
  body.addForce(add({ x: 0, y: lift, z: 0 }, body.linvel(), -slowing * mass / dt), false);
  body.addTorque({ x: torqueX, y: 0, z: torqueZ }, false);
  body.setAngvel(scaled(body.angvel(), 1 - slowing), false);
  space.forced.add(record);
}

/** Whether any of a body is in a fluid. One with no collider, or too large to float, counts as its origin. */
export function touchesFluid(space: Space, fluids: Fluids, record: BodyRecord): boolean {
  const { reach } = extentOf(space, record);
  const { dt } = space.world;
  if (reach === 0 || fluids.isTooWide(reach)) {
    return fluids.immersionOf(boundsOfBox(originOf(record), 1e-3, 1e-3, 1e-3)) !== DRY;
  }
  if (isSurelyDry(space, fluids, record)) return false;
  const pose = record.role === "dynamic" ? locate(record.body) : isometryOf(record.placed);
  return cellsOf(space, record).some((cell) =>
    fluids.immersionOf(boundsOfCell(cell, apply(pose, cell.center), pose, dt)) !== DRY
  );
}

/** Bounds around every voxel that `touchesFluid` may find a body in. */
export function boundsOfCells(space: Space, record: BodyRecord): Bounds {
  const { dt } = space.world;
  // A bounding box's corners stick out of the sphere around its shape.
  const reach = Math.sqrt(3) * extentOf(space, record).reach + MIN_HALF_HEIGHT * dt * dt + 1e-3;
  return boundsOfBox(originOf(record), reach, reach, reach);
}

function isSurelyDry(space: Space, fluids: Fluids, record: BodyRecord): boolean {
  const { reach } = extentOf(space, record);
  if (reach > SMALL_REACH) return fluids.isTooWide(reach);
  const { dt } = space.world;
  const half = reach + MIN_HALF_HEIGHT * dt * dt;
  return fluids.immersionOf(boundsOfBox(originOf(record), half, half, half)) === DRY;
}

function originOf({ role, body, placed }: BodyRecord): Vector {
  return role === "dynamic" ? body.translation() : placed;
}

/** How much of a ball's volume lies under a share of its height. */
function shareOfBall(share: number): number {
  return share * share * (3 - 2 * share);
}

function boundsOfCell(cell: Cell, center: Vector, pose: Isometry, dt: number): Bounds {
  const { half } = cell;
  const leastHalfY = MIN_HALF_HEIGHT * dt * dt;
  if (cell.isBall) return boundsOfBox(center, half.x, Math.max(leastHalfY, half.y), half.z);
  const { x, y, z, w } = multiply(pose.rotation, cell.rotation);
  // Each takes one row of the rotation's matrix.
  const halfAlong = (a: number, b: number, c: number): number =>
    Math.abs(a) * half.x + Math.abs(b) * half.y + Math.abs(c) * half.z;
  const halfX = halfAlong(1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w));
  const halfY = halfAlong(2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w));
  const halfZ = halfAlong(2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y));
  return boundsOfBox(center, halfX, Math.max(leastHalfY, halfY), halfZ);
}

function boundsOfBox({ x, y, z }: Vector, halfX: number, halfY: number, halfZ: number): Bounds {
  return {
    minX: x - halfX,
    minY: y - halfY,
    minZ: z - halfZ,
    maxX: x + halfX,
    maxY: y + halfY,
    maxZ: z + halfZ,
  };
}
