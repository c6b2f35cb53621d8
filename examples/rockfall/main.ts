import { runHeadless } from "@basalt/dev/headless";
import { loadRapier } from "@basalt/physics";
import { PickupCollected, PlayerHit, RockBroken, RockReleased, ShotFired } from "./events.ts";
import { outcome, rockfall } from "./game.ts";
import { Pickup, Rock, Shot } from "./shared.ts";

await runHeadless(import.meta, {
  name: "Rockfall",
  command: "deno task rockfall",
  about: "A bot dodges and shoots tumbling rocks for one game, as fast as it can.",
  features: async () => rockfall(await loadRapier(), { bot: true }),
  presentation: async () => (await import("./presentation/presentation.ts")).presentation(),
  outcome(world) {
    const end = outcome(world);
    if (end === undefined) return undefined;
    return `${end.result} after ${
      end.seconds.toFixed(1)
    } s\nscore ${end.score}, lives ${end.lives}`;
  },
  explore: { module: new URL("./explore.ts", import.meta.url), ticks: 4800 },
  isWon: (world) => outcome(world)?.result === "won",
  count: (world) => [
    ...world.events(RockReleased).map(() => "rocks released"),
    ...world.events(RockBroken).filter(({ cause }) => cause === "shot").map(() => "rocks shot"),
    ...world.events(ShotFired).map(() => "shots fired"),
    ...world.events(PlayerHit).map(() => "hits taken"),
    ...world.events(PickupCollected).map(({ kind }) => `pickups: ${kind}`),
  ],
  screenshotScore: (world) =>
    world.query(Rock).count() + 2 * world.query(Shot).count() + 3 * world.query(Pickup).count(),
});
