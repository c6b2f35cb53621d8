/**
 * Pulls a route taut, seen from above. Each link becomes two **gates**, one margin before its edge and
 * one after, each a margin short at both ends. A line through all the gates then keeps the agent's whole
 * box on the route's polygons.
 *
 * @module
 */
import { safePlace, SLACK } from "./clearance.ts";
import { clamp, type Link, type Spot } from "./tile.ts";

export interface Gate {
  readonly leftX: number;
  readonly leftZ: number;
  readonly rightX: number;
  readonly rightZ: number;
  /** Whether it is a point at which the line must bend, since it may turn back there. */
  readonly isStop: boolean;
}

/** A bend of the taut line, at one end of a gate. */
export interface Corner {
  readonly x: number;
  readonly z: number;
  readonly gate: number;
}

/** The first and the last are points: the nearest to the route's ends that are a margin inside their polygons. */
export function gatesOf(start: Spot, links: readonly Link[], end: Spot, margin: number): Gate[] {
  const gates = [pointGate(start, margin)];
  for (const link of links) {
    const { isAlongX, sign, at, start, end, to } = link;
    const endIsLeft = isAlongX === sign > 0;
    const isStop = isUnderLedge(link);
    const entry = isAlongX ? to.entryZ : to.entryX;
    const left = isStop ? entry : endIsLeft ? end - margin : start + margin;
    const right = isStop ? entry : endIsLeft ? start + margin : end - margin;
    // Just short of the margin, so that no end of a path lies on a gate.
    for (let side = -1; side <= 1; side += 2) {
      const line = at + side * sign * (margin - SLACK);
      gates.push(
        isAlongX
          ? { leftX: line, leftZ: left, rightX: line, rightZ: right, isStop }
          : { leftX: left, leftZ: line, rightX: right, rightZ: line, isStop },
      );
    }
  }
  gates.push(pointGate(end, margin));
  if (links.length > 0 && isSteppingOff(start, links[0], margin)) {
    gates[0] = gates[1] = {
      leftX: start.x,
      leftZ: start.z,
      rightX: start.x,
      rightZ: start.z,
      isStop: true,
    };
  }
  return gates;
}

/** An agent that plans again between a drop's gates must not turn back to the first. */
function isSteppingOff(
  { x, z }: Spot,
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

function pointGate(spot: Spot, margin: number): Gate {
  const [x, z] = safePlace(spot, margin);
  return { leftX: x, leftZ: z, rightX: x, rightZ: z, isStop: true };
}

/** The shortest line through the gates, with its two ends. */
export function pullTaut(gates: readonly Gate[]): Corner[] {
  const last = gates.length - 1;
  const corners: Corner[] = [{ x: gates[0].leftX, z: gates[0].leftZ, gate: 0 }];
  for (let apex = corners[0]; apex.gate < last;) corners.push(apex = nextCorner(gates, apex));
  return corners;
}

/** Narrows the angle that is seen through the gates ahead, until one side crosses the other. */
function nextCorner(gates: readonly Gate[], { x, z, gate: apex }: Corner): Corner {
  let leftX = 0;
  let leftZ = 0;
  let rightX = 0;
  let rightZ = 0;
  let left = apex;
  let right = apex;
  for (let index = apex + 1;; index++) {
    const gate = gates[index];
    const newRightX = gate.rightX - x;
    const newRightZ = gate.rightZ - z;
    const newLeftX = gate.leftX - x;
    const newLeftZ = gate.leftZ - z;
    if (leftX * newRightZ - leftZ * newRightX > 0) {
      return { x: gates[left].leftX, z: gates[left].leftZ, gate: left };
    }
    if (rightX * newLeftZ - rightZ * newLeftX < 0) {
      return { x: gates[right].rightX, z: gates[right].rightZ, gate: right };
    }
    if (gate.isStop) return { x: gate.leftX, z: gate.leftZ, gate: index };
    if (rightX * newRightZ - rightZ * newRightX >= 0) {
      [rightX, rightZ, right] = [newRightX, newRightZ, index];
    }
    if (leftX * newLeftZ - leftZ * newLeftX <= 0) {
      [leftX, leftZ, left] = [newLeftX, newLeftZ, index];
    }
  }
}

/** Where the line between two corners passes a gate that lies between them. */
export function crossing(
  from: Corner,
  to: Corner,
  gate: Gate,
  isAlongX: boolean,
): [x: number, z: number] {
  const span = isAlongX ? to.x - from.x : to.z - from.z;
  const share = span === 0 ? 0 : (isAlongX ? gate.leftX - from.x : gate.leftZ - from.z) / span;
  const within = (value: number, one: number, other: number): number =>
    clamp(value, Math.min(one, other), Math.max(one, other));
  return [
    within(from.x + (to.x - from.x) * share, gate.leftX, gate.rightX),
    within(from.z + (to.z - from.z) * share, gate.leftZ, gate.rightZ),
  ];
}
