/** Seeks in every example, and in the random game. */
import { type Feature, Game, GameRandom } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { arena } from "../../examples/arena/game.ts";
import { loadLevel } from "../../examples/arena/level.ts";
import * as cubes from "../../examples/cubes/cubes.tsx";
import { installBot } from "../../examples/frontier/bot.ts";
import { frontier } from "../../examples/frontier/game.ts";
import { rockfall } from "../../examples/rockfall/game.ts";
import { sandbox } from "../../examples/sandbox/game.ts";
import * as swarm from "../../examples/swarm/swarm.tsx";
import { towerDefense } from "../../examples/tower_defense/game.ts";
import { parseLevel } from "../../examples/tower_defense/parse_level.ts";
import { movesOf } from "./moves.ts";
import { installPresentation } from "./presentation.ts";
import { featuresOf } from "./random_game.ts";

const rapier = await loadRapier();
const example = (path: string): URL => new URL(`../../examples/${path}`, import.meta.url);
const meadow = parseLevel(Deno.readFileSync(example("tower_defense/levels/meadow.json")));
const level = await loadLevel(example("arena/").href);

const EXAMPLES: Record<string, readonly [features: Feature[], ticks: number]> = {
  arena: [arena({ rapier, level, bot: true }), 500],
  cubes: [[cubes.installRules], 200],
  frontier: [[...frontier({ rapier, startHour: 18.9, nightSeconds: 12 }), installBot(0)], 600],
  rockfall: [rockfall(rapier, { bot: true }), 400],
  sandbox: [sandbox({ rapier, bot: true }), 400],
  swarm: [[swarm.installRules], 40],
  tower_defense: [towerDefense(meadow, { bot: true }), 600],
};

function playTo(game: Game, tick: number): string {
  while (game.world.tick < tick) game.step();
  return game.digest();
}

for (const [name, [features, ticks]] of Object.entries(EXAMPLES)) {
  Deno.test(`a seek in the ${name} gives the digest of a game without history`, () => {
    using plain = Game.boot({ features, seed: 3 });
    using game = Game.boot({ features, seed: 3 });
    const stops = [1, ticks / 4, ticks / 4 + 1, ticks / 2 + 7, ticks - 1, ticks];
    const digests = stops.map((tick) => playTo(plain, tick));
    const timeline = game.keepHistory();
    assertEquals(playTo(game, ticks), digests[5]);
    for (const index of [4, 1, 2, 0, 5, 3]) {
      timeline.seek(stops[index]);
      assertEquals(game.digest(), digests[index], `tick ${stops[index]}`);
    }
    // Its bot plays the same future again.
    assertEquals(playTo(game, ticks), digests[5]);
    assertEquals(plain.replay(timeline.recording()).divergence?.message, undefined);
    assertEquals(plain.digest(), digests[5]);
  });
}

for (const hostWrites of [false, true]) {
  const outcome = hostWrites ? "or fails and changes nothing" : "if only its systems act";
  Deno.test(`a seek in the random game gives the right digest, ${outcome}`, () => {
    let reached = 0;
    for (let seed = 1; seed <= 3; seed++) {
      using game = Game.boot({ features: [featuresOf(seed, 2), installPresentation], seed });
      const timeline = game.keepHistory();
      const digests = new Map<number, string>();
      for (const { play, isFrame, name } of movesOf(seed)) {
        if (!hostWrites && !isFrame && name !== "give input") continue;
        const { tick } = game.world;
        play(game);
        if (game.world.tick > tick) digests.set(game.world.tick, game.digest());
      }
      for (const [tick, digest] of new GameRandom(seed).shuffle([...digests]).slice(0, 12)) {
        const before = game.digest();
        try {
          timeline.seek(tick);
        } catch (error) {
          if (!hostWrites) throw error;
          assertStringIncludes(String(error), "wrote to the world directly");
          assertEquals(game.digest(), before);
          continue;
        }
        assertEquals(game.digest(), digest, `seed ${seed}, tick ${tick}`);
        reached++;
      }
    }
    assert(reached > 0);
  });
}
