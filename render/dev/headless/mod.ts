/**
 * Gives a game its command line in one call: `--seed`, `--ticks`, `--profile`, `--record`, `--replay`,
 * `--screenshot`, `--seeds`, `--explore` and `--help`. Put this in `main.ts`, and run
 * `deno run main.ts --seed 7`.
 *
 * ```ts
 * import { type GameBuilder, Schedules } from "@basalt/core";
 * import { runHeadless } from "@basalt/dev/headless";
 *
 * class Dice {
 *   total = 0;
 * }
 *
 * function installDice(game: GameBuilder): void {
 *   game.register({ Dice });
 *   game.world.insert(new Dice());
 *   game.addSystem(Schedules.fixedUpdate, function roll(world) {
 *     world.resource(Dice).total += world.random.int(1, 7);
 *   });
 * }
 *
 * await runHeadless(import.meta, {
 *   name: "Dice",
 *   features: () => [installDice],
 *   outcome: (world) => world.resource(Dice).total >= 100 ? `100 in ${world.tick} rolls` : undefined,
 * });
 * ```
 *
 * @module
 */
export type {
  HeadlessExplore,
  HeadlessFile,
  HeadlessFlag,
  HeadlessOptions,
  HeadlessReport,
  HeadlessRun,
} from "./options.ts";
export { runHeadless } from "./run_headless.ts";
