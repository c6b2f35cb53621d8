import type { World } from "@basalt/core";
import { runHeadless } from "@basalt/dev/headless";
import { SpatialIndex } from "@basalt/scene";
import { raycast, VoxelWorld } from "@basalt/voxel";
import { installBot } from "./bot.ts";
import { BlockBroken, BlockPlaced, Crafted, Shot, ZombieDied } from "./events.ts";
import { frontier, loadPhysics } from "./game.ts";
import { MAX_HORDE, Zombie } from "./horde.ts";
import { Calendar } from "./nights.ts";
import { eyeRay, Player } from "./players.ts";
import { along } from "./shared.ts";

await runHeadless(import.meta, {
  name: "Frontier",
  command: "deno task frontier",
  about: "A bot fells trees and crafts until dusk, and then fights the horde until dawn.",
  flags: {
    horde: {
      default: 10,
      help: "the most zombies at once",
      check(size) {
        if (Number.isInteger(size) && size >= 0 && size <= MAX_HORDE) return;
        throw new Error(`--horde must be a whole number from 0 to ${MAX_HORDE}`);
      },
    },
  },
  features: async ({ flags }) => [
    ...frontier({ rapier: await loadPhysics(), startHour: 17, firstHorde: flags.horde }),
    installBot(0),
  ],
  outcome(world) {
    const { night, isNight, survived, zombies } = world.resource(Calendar);
    if (night === 0 || isNight || zombies > 0) return undefined;
    return survived > 0 ? "survived the night" : "overrun";
  },
  isWon: (world) => world.resource(Calendar).survived > 0,
  count: (world) => [
    ...world.events(BlockBroken).map(() => "blocks broken"),
    ...world.events(BlockPlaced).map(() => "blocks built"),
    ...world.events(Crafted).map(({ item }) => `crafted: ${item}`),
    ...world.events(Shot).map(() => "arrows shot"),
    ...world.events(ZombieDied).map(({ isBurned }) => `zombies ${isBurned ? "burned" : "killed"}`),
  ],
  explore: { module: new URL("./explore.ts", import.meta.url), ticks: 780 },
  async presentation() {
    const { loadAssets, presentation } = await import("./presentation/presentation.ts");
    return presentation(await loadAssets(), { seat: 0 });
  },
  screenshotScore: zombiesInView,
});

function zombiesInView(world: World): number {
  const { origin, direction } = eyeRay(world, world.query(Player).single());
  if (raycast(world.resource(VoxelWorld), origin, direction, 6)) return -1;
  const ahead = along(origin, direction, 7);
  return world.resource(SpatialIndex).within(ahead, 5, { having: [Zombie] }).length;
}
