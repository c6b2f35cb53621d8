import { runHeadless } from "@basalt/dev/headless";
import { installRules, Round } from "./cubes.tsx";
import { isOver } from "./explore.ts";

await runHeadless(import.meta, {
  name: "Cubes",
  about: "Plays one round with no screen. The ball moves only with --explore or --replay.",
  features: () => [installRules],
  outcome: (world) => isOver(world) ? `scored ${world.resource(Round).score}` : undefined,
  explore: { module: new URL("./explore.ts", import.meta.url) },
});
