import { Game } from "@basalt/core";
import { CullState } from "@basalt/scene";
import { parseArgs } from "node:util";
import { BAD_ARGUMENTS, orExit } from "../common/cli/exit.ts";
import { parseSeed, parseTicks } from "../common/cli/numbers.ts";
import { installRules, installStage, Move } from "./swarm.tsx";

const USAGE = `Usage: deno task swarm [--seed N] [--ticks N] [--no-simd]

Steers, moves and culls 100,000 entities, and fills the buffers that would draw them.

  --seed N    a whole number that decides where the fish start (default: 1)
  --ticks N   how many steps of 1/60 s to run (default: 300)
  --no-simd   run the engine's passes as plain TypeScript; the digest is the same
  -h, --help  print this`;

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

const { seed, ticks, simd, help } = orExit(BAD_ARGUMENTS, () => {
  const { values } = parseArgs({
    args: Deno.args,
    options: {
      seed: { type: "string", default: "1" },
      ticks: { type: "string", default: "300" },
      "no-simd": { type: "boolean", default: false },
      help: { type: "boolean", short: "h", default: false },
    },
  });
  const { help, "no-simd": isPlain } = values;
  return { seed: parseSeed(values.seed), ticks: parseTicks(values.ticks), simd: !isPlain, help };
});

function printTimes(game: Game): void {
  const timings = game.profiler.timings();
  const print = (stage: string, systems: typeof timings): void => {
    const milliseconds = systems.reduce((sum, { totalMs }) => sum + totalMs, 0) / ticks;
    console.log(`${stage.padEnd(18)} ${milliseconds.toFixed(2).padStart(6)} ms`);
  };
  for (const [stage, names] of Object.entries(STAGES)) {
    print(stage, timings.filter(({ system }) => names.includes(system)));
  }
  print("whole frame", timings);
}

function run(): void {
  using game = Game.boot({ features: [installRules, installStage], seed, simd });
  game.profiler.enabled = true;
  for (let tick = 0; tick < ticks; tick++) {
    game.world.axes(Move).setValue("x", tick % 240 < 120 ? 0.5 : -0.5);
    game.step();
  }
  const culled = game.world.query(CullState);
  let shown = 0;
  culled.each((_entity, { isVisible }) => shown += Number(isVisible));
  console.log(`Swarm, seed ${seed}: ${culled.count()} entities, ${shown} in view, ${ticks} ticks`);
  if (ticks > 0) printTimes(game);
  console.log(`SIMD kernels: ${game.usesSimd ? "on" : "off"}`);
  console.log(`digest ${game.digest()}`);
}

if (help) console.log(USAGE);
else run();
