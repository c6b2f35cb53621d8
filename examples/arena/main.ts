import type { World } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { runBotGame } from "../common/cli/bot_game.ts";
import { arena, outcome } from "./game.ts";
import { loadLevel } from "./level/level.ts";
import { BuySkill, Dodged, Fell, Hit } from "./shared/events.ts";
import { Fighter, Limb } from "./shared/fighter.ts";

function liveliness(world: World): number {
  let score = Math.min(20, world.query(Limb).count()) / 8;
  world.query(Fighter).each((_entity, { stance: { current }, build }) => {
    score += build.scale * (current === "windup" || current === "strike" ? 2 : 1);
  });
  return score;
}

function news(world: World): string[] {
  return [
    ...world.events(Hit).map(({ victim }) => victim === "hero" ? "hits taken" : "hits dealt"),
    ...world.events(Dodged).map(() => "strikes dodged"),
    ...world.events(Fell).map(({ kind }) => `fallen: ${kind}`),
    ...world.events(BuySkill).map(({ skill }) => `bought: ${skill}`),
  ];
}

function verdict(world: World, seed: number): string | undefined {
  const end = outcome(world);
  const seconds = world.clock.elapsed.toFixed(1);
  return end && `Arena, seed ${seed}: ${end.result} in wave ${end.wave}, after ${seconds} s`;
}

if (import.meta.main) {
  const base = import.meta.url;
  const level = await loadLevel(base);
  await runBotGame({
    task: "arena",
    about: "A bot fights five waves of raiders and giants, as fast as it can.",
    features: async () => arena({ rapier: await loadRapier(), level, bot: true }),
    async presentation() {
      const { loadModels, presentation } = await import("./presentation/presentation.ts");
      return presentation(level, await loadModels(base));
    },
    verdict,
    news,
    liveliness,
  });
}
