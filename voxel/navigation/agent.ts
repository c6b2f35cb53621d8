import { checkNonNegative, checkOptions, checkPositive, refuse } from "@basalt/core/support";

/** The body that a navigation mesh is for, in metres. It counts as an upright box. */
export interface NavigationAgent {
  /** By default 1.8. It needs that much air above a floor. */
  readonly height?: number;
  /** By default 0.3, and at most 4. It needs a gap of twice that, rounded up to whole blocks. */
  readonly radius?: number;
  /** The highest step that it can go up. By default 1. */
  readonly climb?: number;
  /** The deepest that it will go down. By default 3. */
  readonly drop?: number;
}

/** An agent whose heights are in whole sixteenths of a block, as those of shapes are. */
export interface AgentShape {
  readonly height: number;
  readonly climb: number;
  readonly drop: number;
  /** The side of its square footprint. */
  readonly width: number;
  /** From a place on the lattice to the agent's centre in the world, along x and z. */
  readonly offset: number;
  /** How far its centre keeps from the edge of the cells that it can stand in: above 0, and up to 0.5. */
  readonly margin: number;
}

export const SIXTEENTHS = 16;

const MAX_RADIUS = 4;
/** More than any world's height, and still a small integer. */
export const NO_CEILING = 1 << 14;

export function resolveAgent(action: string, agent: NavigationAgent): Required<NavigationAgent> {
  checkOptions(action, agent, ["height", "radius", "climb", "drop"]);
  const { height = 1.8, radius = 0.3, climb = 1, drop = 3 } = agent;
  checkPositive(action, "height", height);
  checkNonNegative(action, "radius", radius);
  if (radius > MAX_RADIUS) refuse(action, "radius", `at most ${MAX_RADIUS}`, radius);
  checkNonNegative(action, "climb", climb);
  checkNonNegative(action, "drop", drop);
  return Object.freeze({ height, radius, climb, drop });
}

export function agentShapeOf(
  { height, radius, climb, drop }: Required<NavigationAgent>,
): AgentShape {
  const width = Math.max(1, Math.ceil(2 * radius));
  const offset = (width - 1) / 2;
  const rounded = (metres: number, round: (value: number) => number): number =>
    Math.min(NO_CEILING / 2, round(metres * SIXTEENTHS) / SIXTEENTHS);
  // Even a point keeps a little away, so that a path never lies in a block's face.
  const margin = Math.max(1 / 64, radius - offset);
  return {
    height: rounded(height, Math.ceil),
    climb: rounded(climb, Math.floor),
    drop: rounded(drop, Math.floor),
    width,
    offset,
    margin,
  };
}
