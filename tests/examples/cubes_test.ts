import { AudioMixer, installAudio } from "@basalt/audio";
import { Game } from "@basalt/core";
import { installRender } from "@basalt/render";
import { installDaylight, installParticles } from "@basalt/render/effects";
import { Camera, Transform, View } from "@basalt/scene";
import { assertEquals } from "@std/assert";
import {
  Ball,
  Cube,
  installEffects,
  installRules,
  Pieces,
  Round,
} from "../../examples/cubes/cubes.tsx";
import { assertParticlesShow } from "../pictures/fixtures.ts";

/** Puts the ball under a cube, and plays until it is caught. */
function catchCube(game: Game): void {
  const { world } = game;
  const { x, z } = world.get(world.query(Cube).entities()[0], Transform);
  Object.assign(world.get(world.single(Ball), Transform), { x, z });
  while (world.resource(Round).score === 0) game.step();
  game.step(10);
}

Deno.test("a caught cube is heard and breaks into pieces, and no digest changes", async () => {
  const audio = installAudio({ sounds: ["coin", "calm", "win"] });
  const features = [
    installRules,
    installRender(),
    installDaylight(),
    installParticles(),
    audio,
    installEffects,
  ];
  using game = Game.boot({ features, seed: 1 });
  using headless = Game.boot({ features: [installRules], seed: 1 });
  const { world } = game;
  const eye = Transform.from({ y: 14, z: 12, lookAt: [0, 0, 0] });
  world.resource(View).camera = world.spawn([eye, Camera], { transient: true });
  catchCube(game);
  catchCube(headless);
  assertEquals(game.digest(), headless.digest());
  await assertParticlesShow(game, Pieces);

  game.step(30 * 60);
  const coins = Array(world.resource(Round).score).fill("coin");
  assertEquals(world.resource(AudioMixer).played.map(({ name }) => name), [
    "calm",
    ...coins,
    "win",
  ]);
});
