import { type Bundle, type Feature, Schedules, tag, type Vec3, type World } from "@basalt/core";
import { Collider, Physics, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { CrateRefused, CrateWanted, FellOut, refuseCrate } from "./events.ts";
import { Figure, FIGURE_HEIGHT, FIGURE_RADIUS } from "./figure.ts";
import { Layers, LOWEST_Y, Sets } from "./shared.ts";

/** In metres: small enough to drop down a shaft one block wide. */
export const CRATE_SIZE = 0.8;
const CRATE_MASS = 20;
/** The most that there can be at once, so that players cannot slow a server down with them. */
export const MAX_CRATES = 64;
/** How far above the ground they start, and how far from the middle of the world. */
const DROP_HEIGHT = 6;
const DROP_SPREAD = 12;

export const Crate = tag("Crate");

export const CRATE_SHAPE = Collider.box(CRATE_SIZE, CRATE_SIZE, CRATE_SIZE, {
  layers: Layers.crates,
});

export function crateBundle([x, y, z]: Readonly<Vec3>): Bundle {
  return [
    Crate,
    Transform({ x, y, z }),
    RigidBody.dynamic({ mass: CRATE_MASS }),
    CRATE_SHAPE,
  ];
}

/** Boxes that fall from the sky, and that players can drop, push, climb and undermine. */
export function installCrates(count: number): Feature {
  return (game) => {
    game
      .addSystem(Schedules.startup, (world) => scatterCrates(world, count), {
        name: "scatterCrates",
        inSet: Sets.crates,
        reads: [VoxelWorld],
        writes: [Crate, Transform],
      })
      .addSystem(Schedules.fixedUpdate, removeFallenCrates, {
        inSet: Sets.crates,
        reads: [Transform],
        writes: [Crate, FellOut],
      })
      .addSystem(Schedules.fixedUpdate, dropCrates, {
        inSet: Sets.crates,
        after: removeFallenCrates,
        reads: [CrateWanted, Physics, Figure],
        writes: [Crate, Transform, CrateRefused],
      });
  };
}

/** Lets crates fall around the middle of the world, each over a column of its own. */
function scatterCrates(world: World, count: number): void {
  const blocks = world.resource(VoxelWorld);
  const columns = new Set<number>();
  const near = (size: number): number => size / 2 + world.random.int(-DROP_SPREAD, DROP_SPREAD);
  while (columns.size < Math.min(count, MAX_CRATES)) {
    const x = near(blocks.sizeX);
    const z = near(blocks.sizeZ);
    const column = z * blocks.sizeX + x;
    if (columns.has(column)) continue;
    columns.add(column);
    world.spawn(crateBundle([x + 0.5, blocks.heightAt(x, z) + DROP_HEIGHT, z + 0.5]));
  }
}

function removeFallenCrates(world: World): void {
  world.query(Transform).having(Crate).each((crate, at) => {
    if (at.y >= LOWEST_Y) return;
    world.despawn(crate);
    world.emit(new FellOut(crate));
  });
}

const BOX = Collider.box(CRATE_SIZE, CRATE_SIZE, CRATE_SIZE);

/** Makes the crates that were asked for, where they fit and while there are not too many. */
function dropCrates(world: World): void {
  const room = MAX_CRATES - world.query(Crate).count();
  // Physics learns of a spawn only after this system, so it cannot keep these apart.
  const dropped: Readonly<Vec3>[] = [];
  for (const request of world.events(CrateWanted)) {
    const { middle } = request;
    if (dropped.length >= room) refuseCrate(world, request, "there are too many");
    else if (isTaken(world, middle, dropped)) refuseCrate(world, request, "there is no room");
    else {
      world.spawn(crateBundle(middle));
      dropped.push(middle);
    }
  }
}

function isTaken(
  world: World,
  middle: Readonly<Vec3>,
  dropped: readonly Readonly<Vec3>[],
): boolean {
  return world.resource(Physics).overlap(BOX, middle).length > 0 || overlapsFigure(world, middle) ||
    dropped.some((other) => other.every((at, axis) => Math.abs(at - middle[axis]) < CRATE_SIZE));
}

/** Walkers have no body for physics to find. */
function overlapsFigure(world: World, [x, y, z]: Readonly<Vec3>): boolean {
  const half = CRATE_SIZE / 2;
  const across = half + FIGURE_RADIUS;
  return world.query(Transform).having(Figure).eachUntil((_entity, at) =>
    Math.abs(x - at.x) < across && Math.abs(z - at.z) < across && y + half > at.y &&
    y - half < at.y + FIGURE_HEIGHT
  ) !== undefined;
}
