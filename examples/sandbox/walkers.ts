import { type Bundle, type Feature, Schedules, type Vec3, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import {
  installVoxelNavigation,
  type PathPoint,
  type VoxelBox,
  VoxelNavigation,
  VoxelsChanged,
  VoxelWorld,
} from "@basalt/voxel";
import { WalkerArrived, WalkerGaveUp, WalkerLanded, WalkerRerouted } from "./events.ts";
import { Figure, FIGURE_HEIGHT, FIGURE_RADIUS, fitsAt, type Position } from "./figure.ts";
import { Sets } from "./shared.ts";

/** Metres a second, by the kind of move. */
const SPEEDS: Readonly<Record<PathPoint["move"], number>> = { walk: 3, climb: 2.5, drop: 6 };
const GRAVITY = 20;
/** How far off a new goal is looked for, in metres along each axis. */
const ROAM_ACROSS = 24;
const ROAM_UP = 8;
/** The pause at a goal, and after a failed search, which is the most expensive kind. */
const REST_SECONDS = 0.5;

export class Walker {
  /** The points still to reach, nearest first. With none, it falls or stands. */
  path: PathPoint[] = [];
  /** For clients, who do not get its path. */
  isWalking = false;
  fallSpeed = 0;
  restSeconds = 0;

  /** Without a goal, it picks one. */
  constructor(public goal: Vec3 | undefined = undefined) {}
}

export function walkerBundle({ x, y, z }: Position, goal?: Vec3): Bundle {
  return [Transform({ x, y, z }), Figure, new Walker(goal)];
}

/** Figures who wander from goal to goal, over the hills and through the caves. */
export function installWalkers(count: number): Feature {
  const installNavigation = installVoxelNavigation({
    height: FIGURE_HEIGHT,
    radius: FIGURE_RADIUS,
  });
  return (game) => {
    installNavigation(game);
    game.register({ Walker })
      .addSystem(Schedules.startup, (world) => spawnWalkers(world, count), {
        name: "spawnWalkers",
        inSet: Sets.walkers,
        reads: [VoxelWorld],
        writes: [Walker, Figure, Transform],
      })
      .addSystem(Schedules.fixedUpdate, watchPaths, {
        inSet: Sets.steering,
        reads: [VoxelsChanged, Transform],
        writes: [Walker, WalkerRerouted],
      })
      .addSystem(Schedules.fixedUpdate, planPaths, {
        inSet: Sets.steering,
        after: watchPaths,
        reads: [VoxelWorld, VoxelNavigation, Transform],
        writes: [Walker, WalkerGaveUp],
      })
      .addSystem(Schedules.fixedUpdate, followPaths, {
        inSet: Sets.moving,
        writes: [Walker, Transform, WalkerArrived],
      })
      .addSystem(Schedules.fixedUpdate, climbOut, {
        inSet: Sets.moving,
        after: followPaths,
        reads: [VoxelWorld],
        writes: [Walker, Transform],
      })
      .addSystem(Schedules.fixedUpdate, fall, {
        inSet: Sets.moving,
        after: climbOut,
        reads: [VoxelWorld],
        writes: [Walker, Transform, WalkerLanded],
      });
  };
}

/** Puts each on the ground under the open sky, since a treetop has no way down. */
function spawnWalkers(world: World, count: number): void {
  const blocks = world.resource(VoxelWorld);
  const leaves = blocks.materials.idOf("leaves");
  for (let left = count; left > 0;) {
    const x = world.random.int(0, blocks.sizeX), z = world.random.int(0, blocks.sizeZ);
    const y = blocks.heightAt(x, z);
    if (blocks.get(x, y - 1, z) === leaves) continue;
    world.spawn(walkerBundle({ x: x + 0.5, y, z: z + 0.5 }));
    left--;
  }
}

/** Clears each path that an edit touches. Its walker keeps the goal. */
function watchPaths(world: World): void {
  const edits = world.events(VoxelsChanged).flatMap(({ edits }) => edits);
  if (edits.length === 0) return;
  world.query(Walker, Transform).each((entity, walker, at) => {
    const isTouched = walker.path.some((to, index, path) =>
      edits.some((edit) => touches(edit, index === 0 ? at : path[index - 1], to))
    );
    if (!isTouched) return;
    walker.path = [];
    world.emit(new WalkerRerouted(entity));
  });
}

/** Whether a figure that goes straight between two places would meet a box, or tread on it. */
function touches({ min, max }: VoxelBox, from: Position, to: Position): boolean {
  // The slab method: the interval of the way that is inside the box on every axis so far.
  let enter = 0;
  let leave = 1;
  const overlaps = (start: number, end: number, low: number, high: number): boolean => {
    if (start === end) return start >= low && start <= high;
    const one = (low - start) / (end - start);
    const other = (high - start) / (end - start);
    enter = Math.max(enter, Math.min(one, other));
    leave = Math.min(leave, Math.max(one, other));
    return enter <= leave;
  };
  return overlaps(from.y, to.y, min[1] - FIGURE_HEIGHT, max[1]) &&
    overlaps(from.x, to.x, min[0] - FIGURE_RADIUS, max[0] + FIGURE_RADIUS) &&
    overlaps(from.z, to.z, min[2] - FIGURE_RADIUS, max[2] + FIGURE_RADIUS);
}

/** Finds a path for each walker that stands rested without one: to its goal, or else to a new one. */
function planPaths(world: World): void {
  const blocks = world.resource(VoxelWorld);
  const navigation = world.resource(VoxelNavigation);
  world.query(Walker, Transform).each((entity, walker, at) => {
    if (walker.path.length > 0 || at.y > floorUnder(blocks, at)) return;
    walker.restSeconds = Math.max(0, walker.restSeconds - world.dt);
    if (walker.restSeconds > 0) return;

    const goal = walker.goal ?? navigation.nearestPoint(randomPointNear(world, at));
    const path = goal && navigation.findPath([at.x, at.y, at.z], goal);
    if (path) {
      walker.goal = goal;
      walker.path = path;
      return;
    }
    if (walker.goal) world.emit(new WalkerGaveUp(entity));
    walker.goal = undefined;
    walker.restSeconds = REST_SECONDS;
  });
}

/** The middle of a voxel, where a figure has room on every side. It may be in the rock, near a cave. */
function randomPointNear({ random }: World, { x, y, z }: Position): Vec3 {
  const across = (at: number): number =>
    Math.floor(at) + random.int(-ROAM_ACROSS, ROAM_ACROSS + 1) + 0.5;
  return [across(x), y + random.range(-ROAM_UP, ROAM_UP), across(z)];
}

/** Moves each walker along its path. Time left over at a point goes on to the next. */
function followPaths(world: World): void {
  world.query(Walker, Transform).each((entity, walker, at) => {
    const { path } = walker;
    walker.isWalking = path.length > 0;
    if (!walker.isWalking) return;
    for (let seconds = world.dt; path.length > 0; path.shift()) {
      const { x, y, z, move } = path[0];
      const dx = x - at.x;
      const dy = y - at.y;
      const dz = z - at.z;
      const needed = Math.sqrt(dx * dx + dy * dy + dz * dz) / SPEEDS[move];
      if (needed > 0 && move === "walk") at.lookAt(x, at.y, z);
      if (needed > seconds) {
        at.x += dx * seconds / needed;
        at.y += dy * seconds / needed;
        at.z += dz * seconds / needed;
        return;
      }
      at.x = x;
      at.y = y;
      at.z = z;
      seconds -= needed;
    }
    walker.goal = undefined;
    walker.restSeconds = REST_SECONDS;
    world.emit(new WalkerArrived(entity));
  });
}

/** Lifts a buried walker to the first room above. No command buries one, but a host's own edit can. */
function climbOut(world: World): void {
  const blocks = world.resource(VoxelWorld);
  world.query(Walker, Transform).each((_entity, walker, at) => {
    while (!fitsAt(blocks, at)) {
      at.y = Math.floor(at.y) + 1;
      walker.path = [];
      walker.fallSpeed = 0;
    }
  });
}

/** Applies gravity to each walker that has neither a path nor a floor. */
function fall(world: World): void {
  const blocks = world.resource(VoxelWorld);
  const { dt } = world;
  world.query(Walker, Transform).each((entity, walker, at) => {
    if (walker.path.length > 0) return;
    const floor = floorUnder(blocks, at);
    if (at.y === floor && walker.fallSpeed === 0) return;

    // It slides off the rim of a hole first, or it would sink through the blocks around it.
    const x = slideOffRim(at.x, SPEEDS.walk * dt), z = slideOffRim(at.z, SPEEDS.walk * dt);
    if (x !== at.x || z !== at.z) {
      at.x = x;
      at.z = z;
      return;
    }
    walker.fallSpeed += GRAVITY * dt;
    at.y = Math.max(floor, at.y - walker.fallSpeed * dt);
    if (at.y > floor) return;
    walker.fallSpeed = 0;
    world.emit(new WalkerLanded(entity));
  });
}

/** Up to `step` nearer to where a figure lies within one column of voxels. */
function slideOffRim(at: number, step: number): number {
  const least = Math.floor(at) + FIGURE_RADIUS;
  const most = Math.floor(at) + 1 - FIGURE_RADIUS;
  return at < least ? Math.min(least, at + step) : at > most ? Math.max(most, at - step) : at;
}

/** The height of the floor under the middle of a figure's feet, which is where navigation puts it. */
function floorUnder(blocks: VoxelWorld, { x, y, z }: Position): number {
  let floor = Math.floor(y);
  while (floor > 0 && !blocks.isSolid(Math.floor(x), floor - 1, Math.floor(z))) floor--;
  return floor;
}
