/**
 * Plays the sandbox into the store at its first argument until it is killed or the store fails. It
 * prints the tick and digest before each commit, and "ok" after it.
 *
 * @module
 */
import { Game, GameRandom } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { openStore, StoreError } from "../../core/server/store/mod.ts";
import { Join } from "../../examples/sandbox/events.ts";
import { sandbox } from "../../examples/sandbox/game.ts";
import { SANDBOX } from "../../examples/sandbox/online.ts";
import { Action } from "../../examples/sandbox/shared.ts";

const PLAYERS = 4;
/** It ends a test that has gone wrong. */
const LAST_TICK = 50_000;
const rapier = await loadRapier();

export function bootSandbox(): Game {
  return Game.boot({ features: sandbox({ rapier, players: 0 }), seed: 1 });
}

/** Runs three frames of uneven lengths, in which the players walk, dig and build. */
export function playSandbox(game: Game): void {
  const random = new GameRandom(game.world.tick);
  for (let frame = 0; frame < 3; frame++) {
    for (let seat = 1; seat <= PLAYERS; seat++) {
      if (game.world.clock.frame === 0) game.send(new Join(seat));
      game.world.input(Action, seat).apply({
        values: { moveZ: -1 },
        deltas: { lookX: random.range(0, 0.05), lookY: -0.02 },
        pressed: random.range(0, 1) < 0.2 ? [seat % 2 === 0 ? "dig" : "build"] : [],
      });
    }
    game.frame(random.range(0.01, 0.03));
  }
}

if (import.meta.main) {
  try {
    const store = await openStore(Deno.args[0], { dropUnreplayable: false, saveSeconds: 0.3 });
    const game = bootSandbox();
    console.log("opening");
    store.openRoom("main", game, SANDBOX);
    while (game.world.tick < LAST_TICK) {
      console.log(`${game.world.tick} ${game.digest()}`);
      store.commit();
      console.log("ok");
      playSandbox(game);
    }
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    console.log(`${error.kind}: ${error.message}`);
  }
}
