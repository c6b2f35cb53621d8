import { AudioMixer } from "@basalt/audio";
import { assertPicture } from "@basalt/backend/testing";
import { Game, type Vec3 } from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import { Chips } from "../../examples/common/particles.ts";
import { RockBroken, ShotFired } from "../../examples/rockfall/events.ts";
import { groundHeight, HALF_WIDTH, SLOPE_RUN, STRIP_DEPTH } from "../../examples/rockfall/field.ts";
import { outcome, rockfall } from "../../examples/rockfall/game.ts";
import { presentation } from "../../examples/rockfall/presentation/presentation.ts";
import {
  assertFramed,
  assertParticlesShow,
  assertPictureFollowsState,
  Folder,
  SMALL,
} from "../pictures/fixtures.ts";
import { rapier } from "./fixtures.ts";

const TICKS = 450;

function boot(shown = presentation({ shadowSize: 512 })): Game {
  return Game.boot({ features: [...rockfall(rapier, { bot: true }), ...shown], seed: 1 });
}

Deno.test("a drawn game looks as stored, keeps the headless digest, and survives a load", async () => {
  using game = boot();
  using headless = boot([]);
  using fresh = boot();
  game.step(TICKS);
  await assertPicture(game, new URL("../pictures/rockfall.png", import.meta.url), SMALL);
  await assertPictureFollowsState(game, fresh);
  game.step(60);
  headless.step(TICKS + 60);
  assertEquals(game.digest(), headless.digest());
});

Deno.test("each shot and broken rock is heard where it happens, and the debris shows", async () => {
  using game = boot();
  const { world } = game;
  const mixer = world.resource(AudioMixer);
  const shots: Vec3[] = [];
  const breaks: Vec3[] = [];
  while (breaks.length < 3) {
    game.step();
    shots.push(...world.events(ShotFired).map(({ position }) => position));
    breaks.push(...world.events(RockBroken).map(({ position }) => position));
  }
  const placesOf = (sound: string) =>
    mixer.played.filter(({ name }) => name === sound).map(({ position }) => position);
  assert(shots.length > 0);
  assertEquals([placesOf("shot"), placesOf("rock")], [shots, breaks]);
  assertEquals([mixer.music, mixer.loops], ["battle", ["wind"]]);
  game.step(10);
  await assertParticlesShow(game, Chips);
});

Deno.test("a lost game ends its music, and a restart brings it back", () => {
  using game = Game.boot({ features: [...rockfall(rapier), ...presentation()], seed: 1 });
  const mixer = game.world.resource(AudioMixer);
  while (!outcome(game.world)) game.step();
  game.step(30);
  const heard = mixer.played.map(({ name }) => name);
  assertEquals(heard.filter((name) => /hurt|win$|lose/.test(name)).sort(), [
    "hurt",
    "hurt",
    "hurt",
    "lose",
  ]);
  assertEquals(mixer.music, undefined);
  game.restart();
  game.step();
  const { music, loops } = game.world.resource(AudioMixer);
  assertEquals([music, loops], ["battle", ["wind"]]);
});

Deno.test("the field is framed in any window", () => {
  using game = boot();
  const corners = [-SLOPE_RUN, 0, STRIP_DEPTH].flatMap((z) =>
    [-HALF_WIDTH, HALF_WIDTH].map((x): Vec3 => [x, groundHeight(z), z])
  );
  assertFramed(game, corners);
});

Deno.test("--screenshot shows the tick of --at", async () => {
  using folder = new Folder();
  using game = boot(presentation());
  const { code, error } = await folder.task("rockfall", "--screenshot", "a.png", "--at", "200");
  assertEquals([code, error], [0, ""]);
  await folder.assertShows("a.png", game, 200);
});
