/** This recording of format 4 is from `explore`. Every later version must open it: never write it again. */
import { type Feature, Game } from "@basalt/core";
import { replayFailure } from "@basalt/core/batch";
import { assertEquals, assertThrows } from "@std/assert";
import { formatOf } from "./rewrite.ts";

const file = Deno.readFileSync(new URL("format_4.recording.basalt", import.meta.url));

class Well {}

Deno.test("a failure's recording fails again in its own game, and another refuses it", async () => {
  const features: Feature[] = [(game) => game.register({ Well })];
  const result = await replayFailure(
    { features, invariants: { early: ({ tick }) => tick < 5 } },
    file,
  );
  assertEquals(formatOf(file), 4);
  assertEquals(result, { kind: "invariant", message: 'The invariant "early" is broken', tick: 5 });
  using other = Game.boot();
  assertThrows(() => other.replay(file), Error, "another game");
});
