import { assertDeterministic } from "@basalt/core/testing";
import { rockfall } from "../../examples/rockfall/game.ts";
import { rapier } from "./fixtures.ts";

Deno.test("play is the same a second time, after a load, and at any frame rate", () => {
  assertDeterministic({
    features: rockfall(rapier, { bot: true }),
    seed: 2,
    ticks: 900,
    compareEvery: 30,
  });
});
