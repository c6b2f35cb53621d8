/**
 * Prints how many ticks a second one example game runs headless, with its bot playing. Run it in a
 * process for each game. It plays for a second to warm up, and then times whole games, without their
 * boots, until three more seconds have passed.
 *
 * @module
 */
import { type Feature, Game, type World } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import * as arena from "../examples/arena/game.ts";
import { loadLevel } from "../examples/arena/level.ts";
import * as cubes from "../examples/cubes/cubes.tsx";
import * as rockfall from "../examples/rockfall/game.ts";
import { sandbox } from "../examples/sandbox/game.ts";
import * as swarm from "../examples/swarm/swarm.tsx";
import * as towers from "../examples/tower_defense/game.ts";
import { parseLevel } from "../examples/tower_defense/parse_level.ts";

type Example = readonly [features: Feature[], isOver: (world: World) => unknown];

const example = (path: string): URL => new URL(`../examples/${path}`, import.meta.url);
const after = (ticks: number) => (world: World): boolean => world.tick >= ticks;

const EXAMPLES: Record<string, () => Example | Promise<Example>> = {
  cubes: () => [[cubes.installRules], after(1800)],
  tower_defense() {
    const level = parseLevel(Deno.readFileSync(example("tower_defense/levels/meadow.json")));
    return [towers.towerDefense(level, { bot: true }), towers.outcome];
  },
  rockfall: async () => [rockfall.rockfall(await loadRapier(), { bot: true }), rockfall.outcome],
  async arena() {
    const level = await loadLevel(example("arena/").href);
    return [arena.arena({ rapier: await loadRapier(), level, bot: true }), arena.outcome];
  },
  sandbox: async () => [sandbox({ rapier: await loadRapier(), bot: true }), after(3600)],
  swarm: () => [[swarm.installRules], after(300)],
};

function ticksPerSecond([features, isOver]: Example, seconds: number): number {
  let ticks = 0;
  let milliseconds = 0;
  for (let seed = 1; milliseconds < 1000 * seconds; seed++) {
    using game = Game.boot({ features, seed });
    const started = performance.now();
    while (!isOver(game.world)) game.step();
    milliseconds += performance.now() - started;
    ticks += game.world.tick;
  }
  return 1000 * ticks / milliseconds;
}

const chosen = await EXAMPLES[Deno.args[0]]();
ticksPerSecond(chosen, 1);
console.log(String(ticksPerSecond(chosen, 3)));
