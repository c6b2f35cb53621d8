import { assertEquals } from "@std/assert";
import { type Feature, GameRandom, Schedules, type Snapshot } from "../../mod.ts";
import {
  Action,
  boot,
  Gift,
  heroOf,
  Mode,
  Payday,
  Place,
  replayed,
  Score,
} from "./fixtures_test.ts";

const SEEDS = 6;

/** Uses a timeline at random, and compares each seek with the digest that its tick had. */
function useAtRandom(seed: number): void {
  const random = new GameRandom(seed);
  const isLarge = seed % 2 === 0;
  let failingTick = -1;
  const bug: Feature = (game) => {
    if (isLarge) game.world.spawnMany(1700, () => [Place]);
    game.addSystem(Schedules.postPhysics, ({ tick }) => {
      if (tick === failingTick) throw new Error("bug");
    });
  };
  using game = boot(bug);
  const { world } = game;
  const timeline = game.keepHistory({ seconds: 3 });
  const digests = new Map([[0, game.digest()]]);
  let saved: { snapshot: Snapshot; digests: Map<number, string> } | undefined;

  function dropFuture(): void {
    for (const tick of digests.keys()) if (tick > world.tick) digests.delete(tick);
    if (saved && saved.snapshot.tick >= world.tick) saved = undefined;
  }

  function play(): void {
    if (world.tick < timeline.lastTick) dropFuture();
    for (let frames = random.int(1, 30); frames > 0; frames--) {
      const { tick } = world;
      game.frame(random.pick([0.004, 0.017, 0.05]));
      if (world.tick > tick) digests.set(world.tick, game.digest());
    }
    // So that what the host did has become part of a tick.
    game.frame(0.05);
    digests.set(world.tick, game.digest());
  }

  const hostActs = [
    () => world.buttons(Action).setPressed("run", random.chance(0.5)),
    () => game.send(new Gift(2)),
    () => world.setState(random.pick([Mode.day, Mode.night])),
    () => game.runSchedule(Payday),
    () => world.spawn([Place]),
    () => isLarge || world.resource(Score).gems++,
    () => world.clock.timeScale = random.pick([0.5, 1, 2]),
    () => game.frame(0),
    () => timeline.lastChange(Score, "gems"),
    () => timeline.diff(),
  ];
  const moves: Record<string, () => void> = {
    play() {
      for (let count = random.int(0, 4); count > 0; count--) random.pick(hostActs)();
      play();
    },
    seek() {
      const tick = random.pick([...digests.keys()].filter((tick) => tick >= timeline.firstTick));
      timeline.seek(tick);
      assertEquals(game.digest(), digests.get(tick), `seed ${seed}, tick ${tick}`);
    },
    edit() {
      dropFuture();
      timeline.edit(heroOf(game), Place, "lives", random.int(0, 200));
      digests.set(world.tick, game.digest());
    },
    snapshot() {
      const past = [...digests].filter(([tick]) => tick <= world.tick);
      saved = { snapshot: game.snapshot(), digests: new Map(past) };
    },
    rewind() {
      if (!saved || saved.snapshot.tick > world.tick) return;
      game.rewind(saved.snapshot);
      digests.clear();
      for (const [tick, digest] of saved.digests) digests.set(tick, digest);
    },
    fail() {
      dropFuture();
      failingTick = world.tick + 1;
      try {
        game.frame(0.05);
      } catch {
        timeline.undoFailedStep();
      }
      assertEquals(world.tick, failingTick - 1);
      failingTick = -1;
      play();
    },
    record() {
      const digest = replayed(timeline.recording({ to: world.tick }), bug);
      assertEquals(digest, game.digest(), `seed ${seed}`);
    },
  };
  const names = [...Object.keys(moves), "play", "play", "seek", "seek"];
  for (let count = 0; count < 40; count++) moves[random.pick(names)]();
}

Deno.test("seeks stay exact among edits, rewinds, direct writes and failed steps", () => {
  for (let seed = 1; seed <= SEEDS; seed++) useAtRandom(seed);
});
