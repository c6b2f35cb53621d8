import { Game } from "@basalt/core";
import { installRender, NodeRef } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { assert, assertEquals, assertRejects } from "@std/assert";
import { existsSync } from "node:fs";
import { Camera, installMovement, Renderable, Transform, Velocity, View } from "@basalt/scene";
import { assertPicture, capture, screenshot } from "./mod.ts";

const SIZE = { width: 20, height: 10 };

/** A red box of 2x2 pixels, which moves 4 pixels right in a step. */
function boot(): Game {
  const game = Game.boot({ features: [installRender(), installMovement()], fixedDelta: 1 });
  game.world.spawn([Transform({ z: 9 }), Camera.orthographic({ viewHeight: 10, aspect: 1 })]);
  game.world.spawn([
    Transform.from({ scale: 2 }),
    Velocity({ vx: 4 }),
    Renderable.from({ mesh: "box", material: "unlit", color: 0xff0000 }),
  ]);
  return game;
}

Deno.test("a screenshot shows the present pose in its own aspect, and changes nothing", async () => {
  using game = boot();
  game.step(2);
  const digest = game.digest();
  const { data } = await capture(game, SIZE);
  const red = Array.from({ length: 200 }, (_, pixel) => pixel).filter((pixel) =>
    data[4 * pixel] === 255
  );
  assertEquals(red, [97, 98, 117, 118]);
  assertEquals([game.digest(), game.world.resource(View).aspect], [digest, undefined]);
  await assertRejects(() => screenshot(Game.boot()), Error, "it needs installRender()");
  game.dispose();
  await assertRejects(() => capture(game), Error, "take a screenshot: the game was disposed");
});

Deno.test("a picture that differs fails, and leaves what was drawn and the difference", async () => {
  using game = boot();
  const folder = Deno.makeTempDirSync();
  const file = `${folder}/new/box.png`;
  const left = () => ["actual", "diff"].map((kind) => existsSync(`${folder}/new/box.${kind}.png`));
  const check = (options = {}) => assertPicture(game, file, { ...SIZE, update: false, ...options });
  try {
    await assertRejects(check, Error, "there is no such file");
    await check({ update: true });
    await check();
    assertEquals(Deno.readFileSync(file), new Uint8Array(await screenshot(game, SIZE)));
    await assertRejects(() => check({ width: 21 }), Error, "it is 21x10, and not 20x10");

    game.step();
    await assertRejects(check, Error, "8 of its 200 pixels differ");
    assertEquals(left(), [true, true]);
    await assertRejects(() => check({ tolerance: 0.035 }));
    await check({ tolerance: 0.04 });
    assertEquals(left(), [false, false]);

    Deno.writeTextFileSync(file, "not a picture");
    assert((await assertRejects(check, Error)).message.startsWith(`Cannot read ${file}`));
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});

Deno.test("what screenshots leave out is reported once, however many are taken", async () => {
  const { warn } = console;
  const warnings: string[] = [];
  console.warn = (message) => warnings.push(message);
  try {
    for (let round = 0; round < 3; round++) {
      using game = boot();
      const ball = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial());
      game.world.spawn([NodeRef(ball)]);
      await capture(game, SIZE);
    }
  } finally {
    console.warn = warn;
  }
  assertEquals(warnings.map((text) => text.includes("MeshStandardMaterial")), [true]);
});
