import { AudioMixer, installAudio } from "@basalt/audio";
import { Game, type GameBuilder, Schedules } from "@basalt/core";
import { Camera, Transform } from "@basalt/scene";
import { assertEquals } from "@std/assert";
import { installEffects, installStage, Lure, Spray } from "../../examples/swarm/swarm.tsx";
import { assertParticlesShow } from "../pictures/fixtures.ts";

/** The lure without the fish, which would take seconds to simulate. */
function installEmptyPond(game: GameBuilder): void {
  game.addSystem(Schedules.startup, (world) => {
    world.spawn([Lure, Transform({ z: 90 })]);
    world.spawn([Transform.from({ y: 48, z: 126, lookAt: [0, 0, 90] }), Camera]);
  });
}

Deno.test("the lure splashes every two seconds, and no digest changes", async () => {
  const audio = installAudio({ sounds: ["splash", "wind"] });
  using game = Game.boot({
    features: [installEmptyPond, installStage, audio, installEffects],
    seed: 1,
  });
  using plain = Game.boot({ features: [installEmptyPond, installStage], seed: 1 });
  game.step(260);
  plain.step(260);
  const { played, loops } = game.world.resource(AudioMixer);
  const splashes = played.filter(({ name }) => name === "splash");
  assertEquals(splashes.map(({ position }) => position), [[0, 0, 90], [0, 0, 90]]);
  assertEquals(loops, ["wind"]);
  assertEquals(game.digest(), plain.digest());
  await assertParticlesShow(game, Spray);
});
