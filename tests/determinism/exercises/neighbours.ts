/** Queries of the spatial index, whose answers become state: in steps, between them and from the host. */
import { despawnAfter, type GameRandom, Schedules, tag, type World } from "@basalt/core";
import { RigidBody } from "@basalt/physics";
import { installSpatialIndex, SpatialIndex, Transform, Velocity } from "@basalt/scene";
import { at, place, vector } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

const Midge = tag("Midge");

/** More than the index ever scans without a grid. */
const SWARM_SIZE = 56;

function releaseMidges(world: World, random: GameRandom): false | void {
  if (world.query(Midge).count() > 0) return false;
  world.spawnMany(SWARM_SIZE, () => {
    const [vx, vy, vz] = vector(random, 8);
    const life = despawnAfter(random.range(0.05, 0.2));
    return [Midge, at(place(world, random, random.range(1, 9))), Velocity({ vx, vy, vz }), life];
  });
}

/** Each midge that meets another swallows it, so later queries in the same run must not find that one. */
function swallowMidges(world: World): void {
  const index = world.resource(SpatialIndex);
  world.query(Transform).having(Midge).each((midge, position) => {
    if (!world.isAlive(midge)) return;
    const prey = index.nearest(position, 0.3, { having: [Midge], exclude: midge });
    if (prey === undefined) return;
    count(world, "a midge finds its nearest neighbour");
    remember(world, midge, prey);
    world.despawn(prey);
  });
}

export function findNeighbours(world: World, random: GameRandom) {
  const filter = random.pick([{}, { having: [RigidBody] }, { without: [Midge] }]);
  return world.resource(SpatialIndex).within(place(world, random, 2), random.range(1, 8), filter);
}

export const neighbours: Exercise = {
  install(game) {
    installSpatialIndex()(game);
    game.register({ Midge }).addSystem(Schedules.postPhysics, swallowMidges);
  },
  acts: {
    "release midges": releaseMidges,
    "find neighbours"(world, random) {
      const found = findNeighbours(world, random);
      if (found.some((entity) => world.parentOf(entity) !== undefined)) {
        count(world, "the spatial index finds a child");
      }
      return found.length > 0 && remember(world, ...found);
    },
    "find what is in a column"(world, random) {
      const [x, , z] = place(world, random, 0);
      const index = world.resource(SpatialIndex);
      const found = index.withinBox([x - 2, -Infinity, z - 2], [x + 2, Infinity, z + 2]);
      return found.length > 0 && remember(world, ...found);
    },
    "find the nearest body"(world, random) {
      const index = world.resource(SpatialIndex);
      const body = index.nearest(place(world, random, 1), Infinity, { having: [RigidBody] });
      return body !== undefined && remember(world, body);
    },
  },
  outcomes: ["a midge finds its nearest neighbour", "the spatial index finds a child"],
};
