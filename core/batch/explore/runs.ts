/** The two ways to run a seed: with a random player, and with given moves. */
import type { Game } from "../../game/game.ts";
import { loopOf } from "../../game/layers.ts";
import { GameRandom } from "../../math/game_random.ts";
import { prepareGame, type SeededGame } from "./boot_with_checks.ts";
import { ModuleError } from "./explore_module.ts";
import { type Finding, findingOf } from "./finding.ts";
import { type Move, MoveLog, MovePlayer } from "./moves.ts";
import { RandomPlayer } from "./random_player.ts";

/** Input that comes just after the end of a game often finds a bug. */
const TICKS_AFTER_END = 60;
/** A game that has paused itself for this long is over. */
const MAX_FRAMES_WITHOUT_STEP = 3600;

/** All that is needed to run a seed again. */
export interface Script {
  readonly moves: readonly Move[];
  readonly ticks: number;
  readonly saveAt?: number | undefined;
}

/** Its script ends where the run did. */
export interface Run {
  readonly script: Script;
  readonly finding: Finding | undefined;
}

export async function runRandomly(seeded: SeededGame, ticks: number, saves: number): Promise<Run> {
  const { module, seed } = seeded;
  const random = new GameRandom(seed).fork("explore");
  // Early saves are likelier, because many games end before `ticks`.
  const saveTicks = Array.from({ length: saves }, (_, index) => {
    const share = (index + random.next()) / saves;
    return Math.floor(share * share * ticks);
  });
  let moves: readonly Move[] = [];
  const end = run(await prepareGame(seeded, saveTicks, false), (game) => {
    const { world } = game;
    const log = new MoveLog(world);
    loopOf(world).hooks.add("recorder", log);
    moves = log.moves;
    const player = new RandomPlayer(game, module, random, ticks);
    let lastTick = ticks;
    return () => {
      if (module.isOver?.(world)) lastTick = Math.min(lastTick, world.tick + TICKS_AFTER_END);
      if (world.tick >= lastTick) return false;
      player.play();
      return true;
    };
  });
  return runOf(moves, end);
}

/** Checks everything at every tick. `onBoot` may add hooks. */
export async function runScript(
  seeded: SeededGame,
  { moves, ticks, saveAt }: Script,
  onBoot?: (game: Game) => void,
): Promise<Run> {
  const boot = await prepareGame(seeded, saveAt === undefined ? [] : [saveAt], true);
  const end = run(boot, (game) => {
    const { world } = game;
    loopOf(world).hooks.add("replay", new MovePlayer(world, moves));
    onBoot?.(game);
    return () => world.tick < ticks;
  });
  return runOf(moves, end);
}

interface End {
  /** How many ticks must be played to get there. */
  readonly ticks: number;
  readonly finding?: Finding;
}

function runOf(allMoves: readonly Move[], { ticks, finding }: End): Run {
  const moves = allMoves.filter((move) => move.tick <= ticks)
    .map((move) => ({ ...move, length: Math.min(move.length, ticks + 1 - move.tick) }));
  return { script: { moves, ticks, saveAt: finding?.saveAt }, finding };
}

/** `start` returns a function that is called before each tick, and says whether to go on. */
function run(boot: () => Game, start: (game: Game) => () => boolean): End {
  let game: Game | undefined;
  let end: End;
  let nextTick = 0;
  try {
    const { world } = game = boot();
    const beforeTick = start(game);
    while (world.tick >= nextTick && beforeTick()) {
      nextTick = world.tick + 1;
      for (let frame = 0; frame < MAX_FRAMES_WITHOUT_STEP && world.tick < nextTick; frame++) {
        game.step();
      }
    }
    end = { ticks: world.tick };
  } catch (error) {
    if (error instanceof ModuleError) throw error;
    const tick = game?.world.tick ?? 0;
    end = { ticks: Math.max(tick, nextTick), finding: findingOf(error) };
  } finally {
    disposeQuietly(game);
  }
  return end;
}

/** A game that has failed may fail again as it shuts down, which would hide the first error. */
export function disposeQuietly(game: Game | undefined): void {
  try {
    game?.dispose();
  } catch {
    // No replay reaches a shutdown, so there is nothing to report.
  }
}
