/**
 * Straightens a route with the funnel algorithm, seen from above. Each link becomes two **portals**, one margin before its edge and
 * one after, each a margin short at both ends. A line through all the portals then keeps the agent's whole
 * box on the route's polygons.
 *
 * @module
 */
import { MARGIN_TOLERANCE, safePoint } from "./clearance.ts";
import { clamp, type Link, type MeshPoint } from "./tile.ts";

export interface Portal {
  readonly leftX: number;
  readonly leftZ: number;
  readonly rightX: number;
  readonly rightZ: number;
  /** Whether it is a point at which the line must bend, since it may turn back there. */
  readonly isStop: boolean;
}

/** A bend of the straightened line, at one end of a portal. */
export interface Corner {
  readonly x: number;
  readonly z: number;
  readonly portal: number;
}

/** The first and the last are points: the nearest to the route's ends that are a margin inside their polygons. */
export function portalsOf(
  start: MeshPoint,
  links: readonly Link[],
  end: MeshPoint,
  margin: number,
): Portal[] {
  const portals = [pointPortal(start, margin)];
  for (const link of links) {
    const { isAlongX, sign, at, start, end, to } = link;
    const endIsLeft = isAlongX === sign > 0;
    const isStop = isUnderLedge(link);
    const entry = isAlongX ? to.entryZ : to.entryX;
    const left = isStop ? entry : endIsLeft ? end - margin : start + margin;
    const right = isStop ? entry : endIsLeft ? start + margin : end - margin;
    // Just short of the margin, so that no end of a path lies on a portal.
    for (let side = -1; side <= 1; side += 2) {
      const line = at + side * sign * (margin - MARGIN_TOLERANCE);
      portals.push(
        isAlongX
          ? { leftX: line, leftZ: left, rightX: line, rightZ: right, isStop }
          : { leftX: left, leftZ: line, rightX: right, rightZ: line, isStop },
      );
    }
  }
  portals.push(pointPortal(end, margin));
  if (links.length > 0 && isSteppingOff(start, links[0], margin)) {
    portals[0] = portals[1] = {
      leftX: start.x,
      leftZ: start.z,
      rightX: start.x,
      rightZ: start.z,
      isStop: true,
    };
  }
  return portals;
}

/** An agent that plans again between a drop's portals must not turn back to the first. */
function isSteppingOff(
  { x, z }: MeshPoint,
  { from, to, isAlongX, at, start, end }: Link,
  margin: number,
): boolean {
  const along = isAlongX ? z : x;
  return to.y < from.y && Math.abs((isAlongX ? x : z) - at) <= margin && along > start &&
    along < end;
}

/** Whether the lower polygon goes on under the higher, so that the link lies in its middle. */
function isUnderLedge({ from, to, isAlongX, at }: Link): boolean {
  const { minX, minZ, maxX, maxZ } = from.y < to.y ? from : to;
  return isAlongX ? at > minX && at < maxX : at > minZ && at < maxZ;
}

function pointPortal(meshPoint: MeshPoint, margin: number): Portal {
  const [x, z] = safePoint(meshPoint, margin);
  return { leftX: x, leftZ: z, rightX: x, rightZ: z, isStop: true };
}

/** The shortest line through the portals, with its two ends. */
export function pullString(portals: readonly Portal[]): Corner[] {
  const last = portals.length - 1;
  const corners: Corner[] = [{ x: portals[0].leftX, z: portals[0].leftZ, portal: 0 }];
  for (let apex = corners[0]; apex.portal < last;) corners.push(apex = nextCorner(portals, apex));
  return corners;
}

/** Narrows the angle that is seen through the portals ahead, until one side crosses the other. */
function nextCorner(portals: readonly Portal[], { x, z, portal: apex }: Corner): Corner {
  let leftX = 0;
  let leftZ = 0;
  let rightX = 0;
  let rightZ = 0;
  let left = apex;
  let right = apex;
  for (let index = apex + 1;; index++) {
    const portal = portals[index];
    const newRightX = portal.rightX - x;
    const newRightZ = portal.rightZ - z;
    const newLeftX = portal.leftX - x;
    const newLeftZ = portal.leftZ - z;
    if (leftX * newRightZ - leftZ * newRightX > 0) {
      return { x: portals[left].leftX, z: portals[left].leftZ, portal: left };
    }
    if (rightX * newLeftZ - rightZ * newLeftX < 0) {
      return { x: portals[right].rightX, z: portals[right].rightZ, portal: right };
    }
    if (portal.isStop) return { x: portal.leftX, z: portal.leftZ, portal: index };
    if (rightX * newRightZ - rightZ * newRightX >= 0) {
      rightX = newRightX;
      rightZ = newRightZ;
      right = index;
    }
    if (leftX * newLeftZ - leftZ * newLeftX <= 0) {
      leftX = newLeftX;
      leftZ = newLeftZ;
      left = index;
    }
  }
}

/** Where the line between two corners passes a portal that lies between them. */
export function crossing(
  from: Corner,
  to: Corner,
  portal: Portal,
  isAlongX: boolean,
): [x: number, z: number] {
  const span = isAlongX ? to.x - from.x : to.z - from.z;
  const share = span === 0 ? 0 : (isAlongX ? portal.leftX - from.x : portal.leftZ - from.z) / span;
  const within = (value: number, one: number, other: number): number =>
    clamp(value, Math.min(one, other), Math.max(one, other));
  return [
    within(from.x + (to.x - from.x) * share, portal.leftX, portal.rightX),
    within(from.z + (to.z - from.z) * share, portal.leftZ, portal.rightZ),
  ];
}
