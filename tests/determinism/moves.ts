/**
 * A **move** is one thing that the host does: an act, some input, or a frame. It depends on nothing
 * but the game's state, so a list of moves can be played again from any point.
 *
 * @module
 */
import { type Game, GameRandom } from "@basalt/core";
import { giveInput } from "./exercises/input.ts";
import { act, dealActs, LAST_BUSY_TICK } from "./random_game.ts";

export interface Move {
  readonly name: string;
  readonly isFrame: boolean;
  readonly play: (game: Game) => void;
}

const QUIET_STEPS = 50;
const STEP: Move = { name: "a step", isFrame: true, play: (game) => game.step() };

export function movesOf(seed: number): Move[] {
  const random = new GameRandom(`moves ${seed}`);

  function hostMove(name: string, play: (game: Game, random: GameRandom) => void): Move {
    const ownSeed = random.int(0, 1e9);
    return { name, isFrame: false, play: (game) => play(game, new GameRandom(ownSeed)) };
  }

  const acts = dealActs(seed, 16).map((name) =>
    hostMove(name, ({ world }, random) => act(world, random, "the host", name))
  );
  const inputs = Array.from({ length: 5 }, () => hostMove("give input", giveInput));
  const frames = Array.from(
    { length: LAST_BUSY_TICK },
    () => random.chance(0.9) ? STEP : unevenFrame(random.range(0, 0.04)),
  );
  return [...random.shuffle([...acts, ...inputs, ...frames]), ...new Array(QUIET_STEPS).fill(STEP)];
}

/** A frame that may hold no step, or several. */
function unevenFrame(delta: number): Move {
  return { name: "a frame", isFrame: true, play: (game) => game.frame(delta) };
}
