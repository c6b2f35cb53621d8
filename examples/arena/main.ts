import { runHeadless } from "@basalt/dev/headless";
import { loadRapier } from "@basalt/physics";
import { BuySkill, Dodged, Fell, Hit } from "./events.ts";
import { Fighter, Limb } from "./fighter.ts";
import { arena, outcome } from "./game.ts";
import { loadLevel } from "./level.ts";

const base = import.meta.url;

await runHeadless(import.meta, {
  name: "Arena",
  command: "deno task arena",
  about: "A bot fights five waves of raiders and giants, as fast as it can.",
  features: async () =>
    arena({ rapier: await loadRapier(), level: await loadLevel(base), bot: true }),
  async presentation() {
    const { loadModels, presentation } = await import("./presentation/presentation.ts");
    return presentation(await loadLevel(base), await loadModels(base));
  },
  outcome(world) {
    const end = outcome(world);
    return end && `${end.result} in wave ${end.wave}, after ${world.clock.elapsed.toFixed(1)} s`;
  },
  explore: { module: new URL("./explore.ts", import.meta.url), ticks: 7200 },
  isWon: (world) => outcome(world)?.result === "won",
  count: (world) => [
    ...world.events(Hit).map(({ victim }) => victim === "hero" ? "hits taken" : "hits dealt"),
    ...world.events(Dodged).map(() => "strikes dodged"),
    ...world.events(Fell).map(({ kind }) => `fallen: ${kind}`),
    ...world.events(BuySkill).map(({ skill }) => `bought: ${skill}`),
  ],
  screenshotScore(world) {
    let score = Math.min(20, world.query(Limb).count()) / 8;
    world.query(Fighter).each((_entity, { stance: { current }, stats }) => {
      score += stats.scale * (current === "windup" || current === "strike" ? 2 : 1);
    });
    return score;
  },
});
