import { playSound, SoundSource } from "@basalt/audio";
import { type GameBuilder, Schedules, tag } from "@basalt/core";
import { dress, installRender } from "@basalt/render";
import { Transform } from "@basalt/scene";
import { assert } from "@std/assert";
import { AMPLITUDE, HERTZ, record } from "./fixtures.ts";

const Bell = tag("Bell");

function installBell(game: GameBuilder): void {
  game.addSystem(
    Schedules.fixedUpdate,
    (world) => world.tick === 5 && world.spawn([Bell, Transform]),
  );
}

const bells = dress(Bell, (_world, _entity, _bell, attach) => attach([new SoundSource("high")]));

Deno.test("a query interrupts no sound, and a seek ends one-shots but not the music", async () => {
  const sound = await record(1.3, {
    0: ({ game, world, mixer }) => {
      game.keepHistory();
      game.step(10);
      playSound(world, "low");
      mixer.playMusic("mid", { loop: false });
    },
    0.2: ({ game }) => game.timeline!.sample((world) => world.tick),
    0.5: ({ game }) => game.timeline!.seek(2),
    0.6: ({ game }) => game.timeline!.seek(1),
  }, { features: [installRender(), installBell, bells] });
  const isHeard = (hertz: number, time: number) => sound.level(hertz, time) > AMPLITUDE / 10;
  for (const hertz of [HERTZ.low, HERTZ.mid, HERTZ.high]) assert(isHeard(hertz, 0.4), `${hertz}`);
  assert(!isHeard(HERTZ.low, 0.55) && !isHeard(HERTZ.high, 0.55));
  assert(isHeard(HERTZ.mid, 0.9) && !isHeard(HERTZ.mid, 1.1), "the music restarted or stopped");
});
