import { assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { DivergenceError, type GameBuilder, Schedules, tag } from "../../mod.ts";
import { boot, Gift, heroOf, Place, play, replayed, Score } from "./fixtures_test.ts";

const Torch = tag("Torch");
const Glow = tag("Glow");

Deno.test("queries and seeks do not double the transient entities that an observer spawns", () => {
  for (const parentName of ["none", "hero", "torch"] as const) {
    using game = boot((game) =>
      game.addSystem(Schedules.fixedUpdate, (world) => world.tick === 50 && world.spawn([Torch]))
        .observe(Torch, {
          onAdd: (world, torch) => {
            const parent = { none: undefined, hero: world.query(Place).first(), torch }[parentName];
            world.spawn([Glow], { parent, transient: true });
          },
        })
    );
    const timeline = game.keepHistory();
    game.step(60);
    const glows = () => game.world.query(Glow).entities();
    const first = glows();
    const jobs = [
      () => timeline.sample((world) => world.tick),
      // This ends before the torch exists, so a child of the torch would be lost, as in a rewind.
      () => parentName === "torch" || timeline.lastChange(Score, "gems"),
      () => timeline.diff(),
      () => assertThrows(() => timeline.sample((world) => world.tick < 55 ? 0 : game.step()!)),
      () => timeline.seek(55),
      () => [10, 52, 60].forEach((tick) => timeline.seek(tick)),
      () => [10, 59, 58].forEach((tick) => timeline.seek(tick)),
    ];
    for (const job of jobs) {
      job();
      assertEquals(glows().length, 1, `with parent ${parentName}, after ${job}`);
      if (parentName !== "torch") assertEquals(glows(), first);
    }
  }
});

Deno.test("diff takes a limit", () => {
  using game = boot((game) =>
    game.addSystem(Schedules.fixedUpdate, (world) => world.query(Place).each((_, at) => at.x++))
  );
  for (let count = 1; count < 150; count++) game.world.spawn([Place]);
  const timeline = game.keepHistory();
  assertThrows(() => timeline.diff({ limit: 0 }), Error, "limit");
  game.step(2);
  assertEquals([timeline.diff().length, timeline.diff({ limit: 3 }).length], [100, 3]);
  assertEquals(timeline.diff({ limit: 1000 }).filter(({ field }) => field === "x").length, 150);
});

function installLuck(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, (world) => world.random.next(), { name: "luck" });
}

Deno.test("a recording that cannot be opened leaves the state and the timeline as they were", () => {
  for (const [recordedFrom, tick] of [[0, 200], [0, 120], [5, 200], [5, 120]]) {
    using other = boot((game) =>
      game.addSystem(Schedules.fixedUpdate, (world) => world.tick > 9 || world.random.next(), {
        name: "luck",
      })
    );
    other.restart({ seed: 77 });
    if (recordedFrom > 0) other.step(recordedFrom);
    const recorder = other.record({ from: recordedFrom === 0 ? "seed" : "snapshot" });
    other.step(70);
    const bytes = recorder.stop();

    using game = boot(installLuck);
    const booted = game.digest();
    const timeline = game.keepHistory({ seconds: 5 });
    const [earlyTick, earlyDigest] = [...play(game, 100)][30];
    timeline.edit(heroOf(game), Place, "lives", 3);
    play(game, 200);
    if (tick < 200) timeline.seek(tick);
    game.send(new Gift(7));
    const stateOf = () => [game.digest(), timeline.firstTick, timeline.lastTick];
    const before = stateOf();

    const { divergence } = assertThrows(() => game.openTimeline(bytes), DivergenceError);
    assertEquals(divergence.agreedTick, recordedFrom);
    assertEquals(stateOf(), before);
    assertThrows(() => game.openTimeline(bytes, { check: false, maxBytes: 9 }), Error, "maxBytes");
    assertEquals(stateOf(), before);
    assertStrictEquals(game.timeline, timeline);

    play(game, 250);
    assertEquals(replayed(timeline.recording(), installLuck), game.digest());
    assertEquals(timeline.lastChange(heroOf(game), Place, "lives")?.system, "an edit");
    timeline.seek(earlyTick);
    assertEquals(game.digest(), earlyDigest);
    game.step(600);
    assertEquals(timeline.firstTick > 0, true);
    game.restart();
    assertEquals(game.digest(), booted);
  }
});
