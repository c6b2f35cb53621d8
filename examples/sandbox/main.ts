import type { Vec3, World } from "@basalt/core";
import { runHeadless } from "@basalt/dev/headless";
import { loadRapier } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { raycast, VoxelWorld } from "@basalt/voxel";
import { Crate } from "./crates.ts";
import {
  CommandObeyed,
  CommandRefused,
  Dig,
  FellOut,
  WalkerArrived,
  WalkerGaveUp,
  WalkerLanded,
  WalkerRerouted,
} from "./events.ts";
import { sandbox } from "./game.ts";
import { eyeRay, Player } from "./players.ts";
import { Walker } from "./walkers.ts";

/** A subject improves a screenshot between these distances, and spoils it if it is nearer. */
const NEAR = 2.5;
const FAR = 20;
/** The cosine of the widest angle from the gaze that counts. */
const AHEAD = 0.8;
const SUBJECTS = [{ type: Walker, height: 1, weight: 3 }, { type: Crate, height: 0, weight: 1 }];

await runHeadless(import.meta, {
  name: "Sandbox",
  command: "deno task sandbox",
  about: "Walkers find their way and crates fall, while a bot runs about, digs and builds.",
  flags: {
    overview: {
      default: false,
      needs: "screenshot",
      help: "take the picture from above the world",
    },
  },
  ticks: 3600,
  features: async () => sandbox({ rapier: await loadRapier(), players: 0, bot: true }),
  async presentation({ flags }) {
    const { presentation } = await import("./presentation/presentation.ts");
    return presentation(flags.overview ? {} : { seat: 0 });
  },
  count: (world) => [
    ...world.events(CommandObeyed).map(({ command }) =>
      command instanceof Dig ? "blocks dug" : "blocks built"
    ),
    ...world.events(CommandRefused).map(({ reason }) => `commands refused: ${reason}`),
    ...world.events(WalkerArrived).map(() => "goals reached"),
    ...world.events(WalkerGaveUp).map(() => "goals given up"),
    ...world.events(WalkerRerouted).map(() => "paths planned again"),
    ...world.events(WalkerLanded).map(() => "falls"),
    ...world.events(FellOut).map(() => "players and crates over the edge"),
  ],
  explore: { module: new URL("./explore.ts", import.meta.url) },
  screenshotScore: scoreView,
});

/** How good a view the bot has. */
function scoreView(world: World): number {
  const blocks = world.resource(VoxelWorld);
  const { origin, direction } = eyeRay(world, world.query(Player).first()!);
  const underSky = origin[1] > blocks.heightAt(Math.floor(origin[0]), Math.floor(origin[2]));
  if (!underSky || raycast(blocks, origin, direction, 2 * NEAR)) return -Infinity;

  let score = 0;
  for (const { type, height, weight } of SUBJECTS) {
    world.query(Transform).having(type).each((_entity, { x, y, z }) => {
      const to: Vec3 = [x - origin[0], y + height - origin[1], z - origin[2]];
      const distance = Math.hypot(...to);
      const along = to[0] * direction[0] + to[1] * direction[1] + to[2] * direction[2];
      if (distance < NEAR) score -= 1;
      else if (
        distance < FAR && along > AHEAD * distance && !raycast(blocks, origin, to, distance)
      ) {
        score += weight / distance;
      }
    });
  }
  return score;
}
