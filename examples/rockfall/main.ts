import type { World } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { runBotGame } from "../common/cli/bot_game.ts";
import { outcome, rockfall } from "./game.ts";
import { Pickup, Rock, Shot } from "./shared/components.ts";
import {
  PickupCollected,
  PlayerHit,
  RockBroken,
  RockReleased,
  ShotFired,
} from "./shared/events.ts";

function liveliness(world: World): number {
  return world.query(Rock).count() + 2 * world.query(Shot).count() +
    3 * world.query(Pickup).count();
}

/** A few words for each event since the last call. */
function news(world: World): string[] {
  return [
    ...world.events(RockReleased).map(() => "rocks released"),
    ...world.events(RockBroken).filter(({ cause }) => cause === "shot").map(() => "rocks shot"),
    ...world.events(ShotFired).map(() => "shots fired"),
    ...world.events(PlayerHit).map(() => "hits taken"),
    ...world.events(PickupCollected).map(({ kind }) => `pickups: ${kind}`),
  ];
}

function verdict(world: World, seed: number): string | undefined {
  const end = outcome(world);
  return end && `Rockfall, seed ${seed}: ${end.result} after ${end.seconds.toFixed(1)} s\n` +
      `score ${end.score}, lives ${end.lives}`;
}

if (import.meta.main) {
  await runBotGame({
    task: "rockfall",
    about: "A bot dodges and shoots tumbling rocks for one game, as fast as it can.",
    features: async () => rockfall(await loadRapier(), { bot: true }),
    presentation: async () => (await import("./presentation/presentation.ts")).presentation(),
    verdict,
    news,
    liveliness,
  });
}
