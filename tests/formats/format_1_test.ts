/** These files were written at format 1. Every later version must open them: never write them again. */
import { Game } from "@basalt/core";
import { assertDeterministic } from "@basalt/core/testing";
import { loadRapier } from "@basalt/physics";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { pile } from "../physics/pile.ts";
import { host, ORRERY, steer } from "./orrery.ts";
import { QUARRY } from "./quarry.ts";

const read = (name: string) => Deno.readFileSync(new URL(name, import.meta.url));
const SAVED = [237, "2abe17f082195237"];
const ENDED = [665, "bb8432ddaf0d90f8"];

Deno.test("the save of format 1 opens, and goes on as its game did", () => {
  using game = Game.boot(ORRERY);
  game.load(read("format_1.save.basalt"));
  assertEquals([game.world.tick, game.digest()], SAVED);
  host(game, 400);
  assertEquals([game.world.tick, game.digest()], ENDED);
});

Deno.test("the recording of format 1 replays", () => {
  using game = Game.boot(ORRERY);
  assertEquals(game.replay(read("format_1.recording.basalt")).divergence?.message, undefined);
  assertEquals([game.world.tick, game.digest()], ENDED);
});

Deno.test("the save of format 1 with voxels opens, and goes on as its game did", () => {
  using game = Game.boot(QUARRY);
  game.load(read("format_1.voxels.basalt"));
  game.step(20);
  assertEquals(game.digest(), "ae955a285ebfd071");
});

// It is not stepped against a pinned digest, which would forbid mending the character's motion.
Deno.test("the save of format 1 with physics opens whole, and goes on", async () => {
  using game = Game.boot({ features: pile(await loadRapier()) });
  game.load(read("format_1.physics.basalt"));
  assertEquals(game.digest(), "fddf8c13727d8f85");
  game.step(20);
  assertEquals(game.world.tick, 110);
});

Deno.test("the recording of format 1 with physics names its version, and plays unchecked", async () => {
  using game = Game.boot({ features: pile(await loadRapier()) });
  const recording = read("format_1.physics_recording.basalt");
  const { message } = game.replay(recording).divergence!;
  assertStringIncludes(message, "An earlier version of Basalt made the recording");
  assertStringIncludes(message, "{ check: false }");
  assertEquals(game.replay(recording, { check: false }).divergence, undefined);
  assertEquals(game.world.tick, 300);
});

Deno.test("their game is deterministic", () => {
  assertDeterministic({ ...ORRERY, input: steer, ticks: 300 });
});
