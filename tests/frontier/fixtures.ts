import type { Entity, Vec3, World } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { follow, type Plan } from "../../examples/frontier/bot.ts";
import { frontier, type FrontierOptions, loadPhysics } from "../../examples/frontier/game.ts";
import { Inventory } from "../../examples/frontier/items.ts";
import { playerAt } from "../../examples/frontier/players.ts";

export const rapier = await loadPhysics();

/** Where the players' feet are in `flat`. They start at x = z = 0.5. */
export const FLOOR = 4;

export type Options = Omit<FrontierOptions, "rapier">;

/** Replaces the terrain with a level floor of stone, 96 m across. */
export function flatten(world: World): void {
  const { materials } = world.resource(VoxelWorld);
  const blocks = VoxelWorld.endless({ chunksY: 1, materials });
  blocks.fillBox([-48, 0, -48], [48, FLOOR, 48], "stone");
  world.insert(blocks);
  world.query(Transform).each((_player, at) => at.y = FLOOR);
}

export function flat(options: Options = {}) {
  const game = TestGame.headless({ features: frontier({ rapier, ...options }), seed: 1 });
  const { world } = game;
  flatten(world);
  const player = playerAt(world, 0)!;
  return {
    game,
    world,
    player,
    blocks: world.resource(VoxelWorld),
    counts: (holder: Entity = player) => world.get(holder, Inventory).counts,
    /** Plays a plan through seat 0's input, for some ticks or until something is so. */
    play(plan: Plan, until: number | (() => unknown)): number {
      const start = world.tick;
      const isDone = typeof until === "number" ? () => world.tick - start >= until : until;
      while (!isDone()) {
        if (world.tick - start > 3000) throw new Error(`It never came about that ${until}`);
        follow(world, player, 0, plan);
        game.step();
      }
      follow(world, player, 0, {});
      return world.tick - start;
    },
    [Symbol.dispose]: () => game.dispose(),
  };
}

/** The voxel on the floor two metres east of the start, and the point to look at to build there. */
export const SPOT: Vec3 = [2, FLOOR, 0];
export const AT_SPOT: Vec3 = [2.5, FLOOR, 0.5];
