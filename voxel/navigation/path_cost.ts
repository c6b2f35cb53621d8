/**
 * Measures paths. Each metre costs the rate of the floor under the agent's centre, so a climb or a
 * drop has the rate of the lower floor.
 *
 * @module
 */
import { isClear, MARGIN_TOLERANCE, type PointXZ } from "./clearance.ts";
import { type Mesh, PLAIN_RATES } from "./mesh.ts";
import type { PathPoint } from "./path_point.ts";
import { cellOf } from "./tile.ts";

/** Costs that differ by less than this share are equal but for rounding. */
const COST_TOLERANCE = 1e-9;
/** How far apart the places are at which a path that is cut short may end, if its first choice fails. */
const TRIM_STEP = 1 / 8;
/** Enough to find that place on the widest world to within a micrometre. */
const BISECTIONS = 32;

export function isWithin(cost: number, maxCost: number): boolean {
  return cost <= maxCost * (1 + COST_TOLERANCE);
}

/** With `reach`, each metre has the highest rate within that distance of the centre, along x and z. */
export function costOfPath(mesh: Mesh, path: readonly PathPoint[], reach = 0): number {
  let cost = 0;
  for (let index = 1; index < path.length; index++) {
    cost += costOfMove(mesh, path[index - 1], path[index], reach);
  }
  return cost;
}

/** How far the agent's box reaches from its centre, on the lattice. */
export function reachOf(mesh: Mesh): number {
  return mesh.shape.margin - 2 * MARGIN_TOLERANCE;
}

/**
 * Whether a straight walk between the ends of a line costs no more than the line. That must hold for
 * the agent's whole box too, or it would brush the edge of expensive ground.
 */
export function isShortcut(mesh: Mesh, line: readonly PointXZ[], y: number): boolean {
  return [0, reachOf(mesh)].every((reach) => {
    let cost = 0;
    for (let index = 1; index < line.length; index++) {
      cost += costOfWalk(mesh, line[index - 1], line[index], y, reach);
    }
    return isWithin(costOfWalk(mesh, line[0], line[line.length - 1], y, reach), cost);
  });
}

/** The longest start of a path that costs at most `maxCost`, and ends where the agent can stand. */
export function trimPath(mesh: Mesh, path: PathPoint[], maxCost: number): PathPoint[] {
  let left = maxCost;
  let end = 1;
  for (; end < path.length; end++) {
    const cost = costOfMove(mesh, path[end - 1], path[end], 0);
    if (!isWithin(cost, left)) break;
    left -= cost;
  }
  if (end === path.length) return path;

  const { offset } = mesh.shape;
  for (let share = affordableShare(mesh, path[end - 1], path[end], left); end > 0; share = 1) {
    const from = path[end - 1];
    const to = path[end--];
    if (to.move !== "walk") continue;
    const step = TRIM_STEP / distanceBetween([from.x, from.z], [to.x, to.z]);
    for (; share > 0; share -= step) {
      const point = between(from, to, share);
      const place: PointXZ = [point.x - offset, point.z - offset];
      if (isClear(mesh, place, place, point.y)) return [...path.slice(0, end + 1), point];
    }
  }
  return [path[0]];
}

function affordableShare(mesh: Mesh, from: PathPoint, to: PathPoint, cost: number): number {
  let low = 0;
  let high = 1;
  for (let round = 0; round < BISECTIONS; round++) {
    const middle = (low + high) / 2;
    if (costOfMove(mesh, from, between(from, to, middle), 0) <= cost) low = middle;
    else high = middle;
  }
  return low;
}

function between(from: PathPoint, { x, y, z, move }: PathPoint, share: number): PathPoint {
  return { x: from.x + (x - from.x) * share, y, z: from.z + (z - from.z) * share, move };
}

function costOfMove(mesh: Mesh, from: PathPoint, to: PathPoint, reach: number): number {
  const { offset } = mesh.shape;
  const x = to.x - offset, z = to.z - offset;
  return to.move === "walk"
    ? costOfWalk(mesh, [from.x - offset, from.z - offset], [x, z], to.y, reach)
    : Math.abs(to.y - from.y) * rateNear(mesh, x, Math.min(from.y, to.y), z, reach);
}

function costOfWalk(mesh: Mesh, from: PointXZ, to: PointXZ, y: number, reach: number): number {
  const length = distanceBetween(from, to);
  if (mesh.rates === PLAIN_RATES || length === 0) return length;
  // The rate can change only where a side of the box passes from one cell to the next.
  const shares = [1];
  for (const side of reach > 0 ? [-reach, reach] : [0]) {
    addCrossings(from[0] + side, to[0] + side, shares);
    addCrossings(from[1] + side, to[1] + side, shares);
  }
  let sum = 0;
  let start = 0;
  for (const end of Float64Array.from(shares).sort()) {
    // A line through the corner of a cell does not enter it.
    if ((end - start) * length < MARGIN_TOLERANCE / 2 && end < 1) continue;
    const middle = (start + end) / 2;
    const x = from[0] + (to[0] - from[0]) * middle;
    const z = from[1] + (to[1] - from[1]) * middle;
    sum += (end - start) * rateNear(mesh, x, y, z, reach);
    start = end;
  }
  return sum * length;
}

/** Adds the shares of the way at which a number passes a whole one. */
function addCrossings(from: number, to: number, shares: number[]): void {
  const last = Math.max(from, to);
  for (let whole = Math.floor(Math.min(from, to)) + 1; whole < last; whole++) {
    shares.push((whole - from) / (to - from));
  }
}

function rateNear(mesh: Mesh, x: number, y: number, z: number, reach: number): number {
  let highest = 0;
  for (let cellZ = Math.floor(z - reach); cellZ <= z + reach; cellZ++) {
    for (let cellX = Math.floor(x - reach); cellX <= x + reach; cellX++) {
      highest = Math.max(highest, rateUnder(mesh, cellX, y, cellZ));
    }
  }
  return highest;
}

/** The rate of the floor of the air at `y` in a cell. A start may hang over a cell that has none. */
function rateUnder(mesh: Mesh, x: number, y: number, z: number): number {
  const tile = mesh.tileAt(x, z);
  if (!tile) return 1;
  const cell = cellOf(x, z);
  for (let floor = tile.starts[cell]; floor < tile.starts[cell + 1]; floor++) {
    if (tile.ceilings[floor] > y) return mesh.rates.byIndex[tile.floors[floor].rateIndex];
  }
  return 1;
}

function distanceBetween([fromX, fromZ]: PointXZ, [toX, toZ]: PointXZ): number {
  return Math.sqrt((toX - fromX) * (toX - fromX) + (toZ - fromZ) * (toZ - fromZ));
}
