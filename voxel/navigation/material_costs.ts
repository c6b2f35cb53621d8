import { refuse } from "@basalt/core/support";
import type { Grid } from "../chunk/grid.ts";
import type { AgentShape } from "./agent.ts";
import type { Rates } from "./mesh.ts";

/** The `costs` of one query. */
export interface MaterialCosts {
  readonly rates: Rates;
  /** Each material's index among the rates, by its id. It is 0 for one that was not named. */
  readonly indexOfMaterial: Uint16Array;
}

/** Beyond these, sums of costs lose too many digits. */
const MIN_COST = 1e-3;
const MAX_COST = 1e6;
/** Leaving forbidden ground costs this many times the greatest rate, so the way out is a short one. */
const LEAVING_FACTOR = 10;

/** Checks the option, and gives nothing if it names no material. */
export function readCosts(
  action: string,
  { materials }: Grid,
  costs: Readonly<Record<string, number>>,
): MaterialCosts | undefined {
  if (typeof costs !== "object" || costs === null || Symbol.iterator in costs) {
    refuse(action, "costs", "an object such as { water: 5 }", costs);
  }
  const entries = Object.entries(costs);
  if (entries.length === 0) return undefined;
  for (const [name, cost] of entries) {
    if (!materials.has(name) || materials.idOf(name) === 0) {
      refuse(action, "each key of costs", "the name of a material other than air", name);
    }
    const isInRange = typeof cost === "number" && cost >= MIN_COST && cost <= MAX_COST;
    if (!isInRange && cost !== Infinity) {
      refuse(action, `costs.${name}`, `from ${MIN_COST} to ${MAX_COST}, or Infinity`, cost);
    }
  }
  const sorted = [...new Set(entries.map(([, cost]) => cost))].sort((a, b) => a - b);
  const indexOfMaterial = new Uint16Array(materials.all.length);
  for (const [name, cost] of entries) {
    indexOfMaterial[materials.idOf(name)] = 1 + sorted.indexOf(cost);
  }

  const allowed = [1, ...sorted.filter((cost) => cost !== Infinity)];
  const least = Math.min(...allowed);
  const greatest = Math.max(...allowed);
  const forbidden = sorted.includes(Infinity) ? allowed.length : -1;
  const byIndex = Float64Array.of(...allowed, LEAVING_FACTOR * greatest);
  return { rates: { byIndex, least, greatest, forbidden }, indexOfMaterial };
}

/**
 * The index of the highest rate among the solid blocks under the agent's footprint, and the other
 * blocks that its body is in, when it stands on a floor.
 */
export function rateIndexAt(
  grid: Grid,
  { width, height }: AgentShape,
  { indexOfMaterial }: MaterialCosts,
  left: number,
  y: number,
  back: number,
): number {
  const { byCode, materialIds } = grid.blocks;
  const underfoot = Math.ceil(y) - 1;
  const top = Math.min(y + height, grid.layout.endY);
  let highest = 0;
  for (let z = back; z < back + width; z++) {
    for (let x = left; x < left + width; x++) {
      for (let level = underfoot; level < top; level++) {
        const code = grid.codeAt(x, level, z);
        const index = indexOfMaterial[materialIds[code]];
        if (index <= highest) continue;
        if (byCode[code].isSolid ? level === underfoot : level + 1 > y) highest = index;
      }
    }
  }
  return highest;
}
