/** The file was written at format 2. Every later version must open it: never write it again. */
import { Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { assertEquals, assertFalse, assertStringIncludes, assertThrows } from "@std/assert";
import { host, ORRERY } from "./orrery.ts";
import { bodyOf, formatOf, rewrite } from "./rewrite.ts";

const read = (name: string) => Deno.readFileSync(new URL(name, import.meta.url));
const FORMAT_1 = read("format_1.recording.basalt");
const FORMAT_2 = read("format_2.recording.basalt");
const ENDED = [533, "87bdd2ea602afd5f"];

/** The orrery with one other result, as if the engine had corrected it. */
function bootCorrected(): Game {
  const slip = (world: World) => world.tick === 400 && world.random.next();
  // Transient, so that the system itself is no part of the digest.
  const correct = (game: GameBuilder) =>
    game.addSystem(Schedules.fixedUpdate, slip, { transient: true });
  return Game.boot({ features: [ORRERY.features, correct] });
}

function messageOf(recording: Uint8Array): string {
  using game = bootCorrected();
  return game.replay(recording).divergence!.message;
}

function recordAnew(from: "seed" | "snapshot" = "snapshot"): Uint8Array {
  using game = Game.boot(ORRERY);
  const recorder = game.record({ from });
  host(game, 400);
  return recorder.stop();
}

Deno.test("the recording of format 2 replays", () => {
  using game = Game.boot(ORRERY);
  assertEquals([formatOf(FORMAT_2), bodyOf(FORMAT_2).revision], [2, 2]);
  assertEquals(game.replay(FORMAT_2).divergence?.message, undefined);
  assertEquals([game.world.tick, game.digest()], ENDED);
});

Deno.test("a new recording is of format 2 and revision 2, and a new save is still of format 1", () => {
  using game = Game.boot(ORRERY);
  const recording = game.record().stop();
  assertEquals([formatOf(recording), bodyOf(recording).revision], [2, 2]);
  assertEquals([formatOf(game.save()), "revision" in bodyOf(game.save())], [1, false]);
});

Deno.test("an earlier recording that diverges says so, and check: false plays it to its end", () => {
  // A revision in a body of format 1 is no part of that format.
  for (const recording of [FORMAT_1, rewrite(FORMAT_1, 1, 2), rewrite(FORMAT_1, 2, 1)]) {
    const message = messageOf(recording);
    assertStringIncludes(message, "The replay diverged at tick 4");
    assertStringIncludes(message, ". An earlier version of Basalt made the recording");
    assertStringIncludes(message, "{ check: false } plays it");

    using game = bootCorrected();
    const { divergence, lastTick } = game.replay(recording, { check: false });
    assertEquals([divergence, game.world.tick], [undefined, lastTick]);
  }
});

Deno.test("an earlier recording says so too where its very start differs", () => {
  using game = Game.boot({ features: [ORRERY.features, ({ world }) => world.spawn()] });
  const { tick, message } = game.replay(rewrite(recordAnew("seed"), 1)).divergence!;
  assertEquals(tick, 0);
  assertStringIncludes(message, "types and level? An earlier version of Basalt");
});

Deno.test("a recording of this revision that diverges blames no version", () => {
  const message = messageOf(recordAnew());
  assertStringIncludes(message, "The replay diverged at tick 420");
  assertFalse(/version|check: false/.test(message), message);
});

Deno.test("a later revision replays where it agrees, and says to upgrade where it does not", () => {
  const later = rewrite(FORMAT_2, 2, 1000);
  using game = Game.boot(ORRERY);
  assertEquals([game.replay(later).divergence, game.digest()], [undefined, ENDED[1]]);
  for (const part of ["A later version", "revision 1000", "Upgrade Basalt", "{ check: false }"]) {
    assertStringIncludes(messageOf(later), part);
  }
});

Deno.test("recording an earlier recording's unchecked replay gives one that agrees", () => {
  using game = bootCorrected();
  const replay = game.replay(FORMAT_1, { untilTick: 0, check: false });
  const recorder = game.record();
  while (replay.next());
  const renewed = recorder.stop();
  using other = bootCorrected();
  assertEquals([other.replay(renewed).divergence, other.world.tick], [undefined, replay.lastTick]);
  assertEquals(bodyOf(renewed).revision, bodyOf(recordAnew()).revision);
});

Deno.test("a later format, and format 2 without a sound revision, are refused", () => {
  using game = Game.boot(ORRERY);
  assertThrows(
    () => game.replay(rewrite(FORMAT_2, 5, 2)),
    Error,
    "it is of format 5, newer than the 4 that this Basalt reads",
  );
  for (const revision of [undefined, 0, 1.5, "2", null]) {
    assertThrows(
      () => game.replay(rewrite(FORMAT_2, 2, revision)),
      Error,
      "it is malformed: revision is missing or of the wrong kind",
    );
  }
});
