/** After a seek, the examples look like a game that simply ran to that tick. */
import { type Feature, Game } from "@basalt/core";
import { Animator } from "@basalt/render";
import { Particles } from "@basalt/render/effects";
import { assert, assertEquals } from "@std/assert";
import { arena } from "../../examples/arena/game.ts";
import * as arenaLooks from "../../examples/arena/presentation/presentation.ts";
import { sandbox } from "../../examples/sandbox/game.ts";
import * as sandboxLooks from "../../examples/sandbox/presentation/presentation.ts";
import { EXAMPLE, parts } from "../arena/fixtures.ts";
import { pixelsApart, pixelsOf } from "../pictures/fixtures.ts";
import { rapier } from "../sandbox/fixtures.ts";

/** Leaves out what depends on the frames before: particles, the camera's lag, and time in a clip. */
function stillOf(game: Game): Promise<ArrayLike<number>> {
  game.pause();
  game.frame(10);
  game.world.resource(Particles).clear();
  game.world.query(Animator).each((entity, { clip }) => game.world.add(entity, new Animator(clip)));
  return pixelsOf(game);
}

async function assertSeeksLookRight(features: () => Feature[], ticks: number[]): Promise<void> {
  using control = Game.boot({ features: features(), seed: 1 });
  const expected = new Map<number, ArrayLike<number>>();
  for (const tick of ticks.toSorted((one, other) => one - other)) {
    control.resume();
    while (control.world.tick < tick) control.step();
    expected.set(tick, await stillOf(control));
  }
  assert(pixelsApart(expected.get(ticks[0])!, expected.get(ticks[1])!) > 500);

  using game = Game.boot({ features: features(), seed: 1 });
  const timeline = game.keepHistory();
  while (game.world.tick < 900) game.step();
  for (const tick of ticks) {
    timeline.seek(tick);
    assertEquals(pixelsApart(await stillOf(game), expected.get(tick)!), 0, `at tick ${tick}`);
  }
  game.frame(0);
  const before = await pixelsOf(game);
  timeline.sample((world) => world.tick);
  game.frame(0);
  assertEquals(pixelsApart(await pixelsOf(game), before), 0, "after a sample");
}

Deno.test("the arena's picture follows a seek", async () => {
  const assets = await arenaLooks.loadModels(EXAMPLE);
  await assertSeeksLookRight(() => [
    ...arena({ ...parts, bot: true }),
    ...arenaLooks.presentation(parts.level, assets, { shadowSize: 512 }),
  ], [330, 870, 40, 555]);
});

Deno.test("the sandbox's picture follows a seek", async () => {
  await assertSeeksLookRight(() => [
    ...sandbox({ rapier, players: 2, bot: true }),
    ...sandboxLooks.presentation({ seat: 0, shadowSize: 512 }),
  ], [330, 870, 40, 555]);
});
