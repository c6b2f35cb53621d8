import { Schedules } from "@basalt/core";
import { Camera, DebugDraw, installMovement, Renderable, Transform, Velocity } from "@basalt/scene";
import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { boot, xsIn } from "../fixtures_test.ts";
import { type GraphicsDevice, SceneSync, Viewer } from "../mod.ts";
import type * as THREE from "../three.ts";

/** A device that notes what `look` gives each time that it is to draw. */
function watching<T>(look: () => T): { device: GraphicsDevice; seen: T[] } {
  const seen: T[] = [];
  const device = { width: 8, height: 8, render: () => void seen.push(look()) };
  return { device: device as Partial<GraphicsDevice> as GraphicsDevice, seen };
}

Deno.test("debug lines that are added after SceneSync are drawn in that frame", () => {
  const { game, world, stage } = boot([
    (game) =>
      game.addSystem(
        Schedules.renderSync,
        (world) => world.resource(DebugDraw).line([0, 0, 0], [1, 1, 1]),
        { after: SceneSync },
      ),
  ]);
  const { device, seen } = watching(() => {
    const lines = stage.nodeNamed("DebugLines") as THREE.LineSegments | undefined;
    return lines?.visible ? lines.geometry.drawRange.count : 0;
  });
  const viewer = new Viewer(game, device);
  viewer.draw();
  world.resource(DebugDraw).enabled = true;
  for (let frame = 0; frame < 2; frame++) {
    game.step();
    viewer.draw();
  }
  assertEquals(seen, [0, 2, 2]);
});

Deno.test("after a still, the scene is as the last frame left it", () => {
  const { game, world, stage } = boot([installMovement()]);
  world.spawn([Transform, Velocity({ vx: 4 }), Renderable.from({ mesh: "box" })]);
  const { device, seen } = watching(() => xsIn(stage));
  const viewer = new Viewer(game, device);
  game.frame(1.5);
  viewer.draw();
  viewer.drawStill();
  viewer.draw();
  assertEquals(seen, [[2], [4], [2]]);
});

Deno.test("a game that was disposed is not drawn", () => {
  const { game } = boot();
  const { device } = watching(() => 0);
  const viewer = new Viewer(game, device);
  game.dispose();
  for (
    const act of [() => viewer.draw(), () => viewer.drawStill(), () => new Viewer(game, device)]
  ) {
    assertThrows(act, Error, "the game was disposed");
  }
});

Deno.test("with no camera it warns once and waits, but a still is refused", () => {
  const { game, world, eye, stage } = boot();
  const { device, seen } = watching(() => world.tick);
  const viewer = new Viewer(game, device);
  const warnings: string[] = [];
  const { warn } = console;
  console.warn = (message: string) => warnings.push(message);
  try {
    world.despawn(eye);
    for (let frame = 1; frame <= 4; frame++) {
      if (frame === 3) {
        assertEquals(stage.pick(0.5, 0.5), undefined);
        assertThrows(() => viewer.drawStill(), Error, "it has no camera");
        world.spawn([Transform, Camera]);
      }
      game.step();
      viewer.draw();
    }
  } finally {
    console.warn = warn;
  }
  assertEquals(seen, [3, 4]);
  assertEquals(warnings.length, 1);
  assertStringIncludes(warnings[0], "the game has no camera");
});
