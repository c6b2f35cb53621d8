import { Camera, cameraView } from "@basalt/scene";
import { assert } from "@std/assert";
import { HALF_WIDTH, SLOPE_RISE, SLOPE_RUN, STRIP_DEPTH } from "../../examples/rockfall/field.ts";
import { boot } from "./fixtures.ts";

Deno.test("the camera sees the whole field, even in a square window", () => {
  using game = boot();
  const { frustum } = cameraView(game.world, game.world.query(Camera).single(), { aspect: 1 });
  for (const x of [-HALF_WIDTH, HALF_WIDTH]) {
    assert(frustum.containsPoint(x, 0, STRIP_DEPTH));
    assert(frustum.containsPoint(x, 3, STRIP_DEPTH));
    assert(frustum.containsPoint(x, SLOPE_RISE + 2, -SLOPE_RUN));
  }
});
