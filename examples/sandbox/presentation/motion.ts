/**
 * Finds the steps, jumps and landings of figures and crates, from where they are drawn. A client
 * gets little but their positions, so this works alike alone and on a server.
 *
 * @module
 */
import { type GameBuilder, Schedules, type Vec3, type World } from "@basalt/core";
import { dress } from "@basalt/render";
import { drawnPoseOf, Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Crate, CRATE_SIZE } from "../crates.ts";
import { FIGURE_RADIUS } from "../figure.ts";
import { Player } from "../players.ts";
import { Walker } from "../walkers.ts";

/** In metres: the distance between footsteps, and the shortest fall that ends in a landing. */
const STEP_LENGTH = 1.5;
const SHORTEST_FALL = 0.6;
/** How near to the ground counts as standing on it, in metres. */
const GROUND_GAP = 0.1;
const SEA_LEVEL = -0.5;

type Mover = "player" | "walker" | "crate";

export class Moved {
  static readonly transient = true;

  /** `at` is the bottom of whatever moved. */
  constructor(
    readonly mover: Mover,
    readonly move: "step" | "jump" | "land" | "splash",
    readonly at: Readonly<Vec3>,
  ) {}
}

/** Attached to a figure or a crate, so it starts afresh after a load. */
class Motion {
  static readonly transient = true;

  /** Where its bottom was in the last frame. */
  last: Vec3 | undefined = undefined;
  metresSinceStep = 0;
  /** While it is in the air, the greatest height that it has had there. */
  peak: number | undefined = undefined;

  constructor(readonly mover: Mover) {}
}

export function installMotion(game: GameBuilder): void {
  dress(Player, (_world, _entity, _player, attach) => attach([new Motion("player")]))(game);
  dress(Walker, (_world, _entity, _walker, attach) => attach([new Motion("walker")]))(game);
  dress(Crate, (_world, _entity, _crate, attach) => attach([new Motion("crate")]))(game);
  game.addSystem(Schedules.update, findMoves);
}

export function findMoves(world: World): void {
  world.query(Motion).each((entity, motion) => {
    const { x, y, z } = drawnPoseOf(world, world.parentOf(entity)!);
    const at: Vec3 = [x, motion.mover === "crate" ? y - CRATE_SIZE / 2 : y, z];
    const move = motion.last && advance(motion, motion.last, at, isSupported(world, at));
    motion.last = at;
    if (move) world.emit(new Moved(motion.mover, move, at));
  });
}

function advance(
  motion: Motion,
  [lastX, lastY, lastZ]: Vec3,
  [x, y, z]: Vec3,
  hasGround: boolean,
): Moved["move"] | undefined {
  const { mover, peak } = motion;
  const isRising = y > lastY;
  // Someone who rises past a ledge has not landed on it yet.
  if (!hasGround || peak !== undefined && isRising) {
    motion.peak = Math.max(peak ?? lastY, y);
    if (lastY >= SEA_LEVEL && y < SEA_LEVEL) return "splash";
    return mover === "player" && peak === undefined && isRising ? "jump" : undefined;
  }
  motion.peak = undefined;
  if (peak !== undefined && peak - y > SHORTEST_FALL) {
    motion.metresSinceStep = 0;
    return "land";
  }
  motion.metresSinceStep += Math.hypot(x - lastX, z - lastZ);
  if (mover === "crate" || motion.metresSinceStep < STEP_LENGTH) return undefined;
  motion.metresSinceStep = 0;
  return "step";
}

/** Whether there is a block or a crate just under a point. */
function isSupported(world: World, [x, y, z]: Vec3): boolean {
  const blocks = world.resource(VoxelWorld);
  const sides = [-0.8 * FIGURE_RADIUS, 0.8 * FIGURE_RADIUS];
  const isSolid = (dx: number, dz: number): boolean =>
    blocks.isSolid(Math.floor(x + dx), Math.floor(y - GROUND_GAP), Math.floor(z + dz));
  if (sides.some((dx) => sides.some((dz) => isSolid(dx, dz)))) return true;
  const half = CRATE_SIZE / 2;
  return world.query(Transform).having(Crate).eachUntil((_crate, at) =>
    Math.abs(at.y + half - y) < GROUND_GAP && Math.hypot(at.x - x, at.z - z) < half + FIGURE_RADIUS
  ) !== undefined;
}
