import type { Game } from "@basalt/core";
import { runHeadless } from "@basalt/dev/headless";
import { CullState } from "@basalt/scene";
import { installRules, installStage, Move } from "./swarm.tsx";

/** The systems that make up each stage of a frame. */
const STAGES: Record<string, readonly string[]> = {
  "steer (each)": ["steer"],
  "movement": ["applyVelocities"],
  "world transforms": ["composeTransforms"],
  "cull: isActive": ["decideActivity"],
  "cull: isVisible": ["decideVisibility"],
  "pose history": ["keepPoses", "measureMotion"],
  "instance matrices": ["syncScene"],
};

await runHeadless(import.meta, {
  name: "Swarm",
  command: "deno task swarm",
  about: "Steers, moves and culls 100,000 entities, and fills the buffers that would draw them.",
  flags: {
    "no-simd": {
      default: false,
      help: "run the engine's passes as plain TypeScript; the digest is the same",
    },
  },
  ticks: 300,
  features: () => [installRules, installStage],
  // The stage is among the features already, since this example measures it.
  presentation: () => [],
  gameOptions: ({ flags }) => ({ simd: !flags["no-simd"] }),
  input: (world) => world.axes(Move).setValue("x", world.tick % 240 < 120 ? 0.5 : -0.5),
  explore: { module: new URL("./explore.ts", import.meta.url) },
  report(game, { seed, recording }) {
    game.profiler.enabled = true;
    return { end: () => printReport(game, recording ? "replayed" : `seed ${seed}`) };
  },
});

function printReport(game: Game, source: string): void {
  const { tick } = game.world;
  const culled = game.world.query(CullState);
  let shown = 0;
  culled.each((_entity, { isVisible }) => shown += Number(isVisible));
  console.log(`Swarm, ${source}: ${culled.count()} entities, ${shown} in view, ${tick} ticks`);
  if (tick > 0) printTimes(game);
  console.log(`SIMD kernels: ${game.usesSimd ? "on" : "off"}`);
  console.log(`digest ${game.digest()}`);
}

function printTimes(game: Game): void {
  const timings = game.profiler.timings();
  const print = (stage: string, systems: typeof timings): void => {
    const milliseconds = systems.reduce((sum, { totalMs }) => sum + totalMs, 0) / game.world.tick;
    console.log(`${stage.padEnd(18)} ${milliseconds.toFixed(2).padStart(6)} ms`);
  };
  for (const [stage, names] of Object.entries(STAGES)) {
    print(stage, timings.filter(({ system }) => names.includes(system)));
  }
  print("whole frame", timings);
}
