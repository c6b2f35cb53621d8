/**
 * A floor lies on the highest box under the agent's footprint. On the way up to it the agent may meet
 * lower boxes first, as on stairs. Those **steps** let it up a rise that is more than it can climb at once.
 *
 * @module
 */
import type { Grid } from "../chunk/grid.ts";
import type { Step } from "./tile.ts";

/**
 * The steps from the height `low` up to the floor at `high`, or `undefined` if there is only one.
 * That floor's cell is at `across` on the axis of travel and `along` on the other, and the agent
 * enters it heading the way of `sign`.
 */
export function stepsOnto(
  grid: Grid,
  width: number,
  isAlongX: boolean,
  sign: number,
  across: number,
  along: number,
  low: number,
  high: number,
): readonly Step[] | undefined {
  const axis = isAlongX ? 0 : 2;
  // Only the leading row of the footprint is new to the agent.
  const row = sign > 0 ? across + width - 1 : across;
  const boxTops: Step[] = [];
  for (let side = along; side < along + width; side++) {
    for (let y = Math.floor(low); y < high; y++) {
      const code = isAlongX ? grid.codeAt(row, y, side) : grid.codeAt(side, y, row);
      const { isSolid, boxes } = grid.blocks.byCode[code];
      if (!isSolid) continue;
      for (const { min, max } of boxes) {
        const top = y + max[1];
        if (top <= low || top > high) continue;
        boxTops.push({ depth: sign > 0 ? min[axis] : 1 - max[axis], y: top });
      }
    }
  }
  if (boxTops.length < 2) return undefined;
  const steps: Step[] = [];
  for (const step of boxTops.sort((a, b) => a.depth - b.depth || b.y - a.y)) {
    if (step.y > (steps.at(-1)?.y ?? low)) steps.push(step);
  }
  return steps.length > 1 ? steps : undefined;
}

/** The most that the agent must go up or down at once, between two floors. */
export function highestRise(
  steps: readonly Step[] | undefined,
  fromY: number,
  toY: number,
): number {
  if (!steps) return Math.abs(toY - fromY);
  const low = Math.min(fromY, toY);
  return Math.max(...steps.map(({ y }, index) => y - (index > 0 ? steps[index - 1].y : low)));
}

export function areSameSteps(
  one: readonly Step[] | undefined,
  other: readonly Step[] | undefined,
): boolean {
  if (!one || !other) return one === other;
  return one.length === other.length &&
    one.every(({ depth, y }, index) => depth === other[index].depth && y === other[index].y);
}
