/** What `deno task sandbox --explore` plays and checks. */
import type { Entity, GameRandom, Vec3, World } from "@basalt/core";
import type { ExploreModule } from "@basalt/core/batch";
import { loadRapier } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Crate, MAX_CRATES } from "./crates.ts";
import { Build, Dig, Join, Leave } from "./events.ts";
import { EYE_HEIGHT, Figure } from "./figure.ts";
import { sandbox } from "./game.ts";
import { PALETTE, Player } from "./players.ts";
import { Action } from "./shared.ts";
import { isBuried } from "./visitors.ts";
import { Walker } from "./walkers.ts";

const SEATS = [0, 1];

export const features: ExploreModule["features"] = async () =>
  sandbox({ rapier: await loadRapier(), players: SEATS.length });

export const controls: ExploreModule["controls"] = [{
  actions: Action,
  seats: SEATS,
  buttons: ["jump", "dig", "build", "drop", "next"],
  axes: { moveX: [-1, 1], moveZ: [-1, 1] },
  deltas: { lookX: 0.2, lookY: 0.1 },
}];

export const events: ExploreModule["events"] = {
  dig: (world, random) => new Dig(voxelNearSomething(world, random)),
  build: (world, random) => new Build(voxelNearSomething(world, random), random.pick(PALETTE)),
  join: (_world, random) => new Join(random.pick(SEATS)),
  leave: (_world, random) => random.chance(0.05) ? new Leave(random.pick(SEATS)) : undefined,
};

function voxelNearSomething(world: World, random: GameRandom): Vec3 {
  const things = [...world.query(Figure).entities(), ...world.query(Crate).entities()];
  const { x, y, z } = world.get(random.pick(things), Transform);
  const near = (at: number): number => Math.floor(at) + random.int(-1, 2);
  return [near(x), near(y), near(z)];
}

export const invariants: ExploreModule["invariants"] = {
  "no player reaches into a block"(world) {
    const blocks = world.resource(VoxelWorld);
    const buried = world.query(Transform).having(Player).eachUntil((_player, at) =>
      isBuried(blocks, at)
    );
    if (buried === undefined) return true;
    const { x, y, z } = world.get(buried, Transform);
    return `one is at ${x}, ${y}, ${z}`;
  },
  "no walker is inside a block": (world) =>
    areClear(world, world.query(Walker).entities(), [0.3, 1, EYE_HEIGHT]),
  "no crate is inside a block": (world) => areClear(world, world.query(Crate).entities(), [0]),
  "the crates stay within their limit": (world) => world.query(Crate).count() <= MAX_CRATES,
  "a seat has at most one player"(world) {
    const seats = world.query(Player).entities().map((player) => world.get(player, Player).seat);
    return new Set(seats).size === seats.length;
  },
};

/** Whether the points at those heights over each entity's position are in no solid block. */
function areClear(world: World, entities: readonly Entity[], heights: number[]): true | string {
  const blocks = world.resource(VoxelWorld);
  for (const entity of entities) {
    const { x, y, z } = world.get(entity, Transform);
    const isSolidAt = (up: number) =>
      blocks.isSolid(Math.floor(x), Math.floor(y + up), Math.floor(z));
    if (heights.some(isSolidAt)) return `one is at ${x}, ${y}, ${z}`;
  }
  return true;
}
