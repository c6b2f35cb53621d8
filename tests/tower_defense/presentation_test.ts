import { AudioMixer } from "@basalt/audio";
import { assertPicture } from "@basalt/backend/testing";
import { Game, type Vec3 } from "@basalt/core";
import { Stage } from "@basalt/render";
import { currentView } from "@basalt/scene";
import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { Chips } from "../../examples/common/particles.ts";
import { outcome, towerDefense } from "../../examples/tower_defense/game.ts";
import type { Level } from "../../examples/tower_defense/level.ts";
import { checkLevel } from "../../examples/tower_defense/parse_level.ts";
import { creepLook } from "../../examples/tower_defense/presentation/creeps.ts";
import { presentation } from "../../examples/tower_defense/presentation/presentation.ts";
import { Selection } from "../../examples/tower_defense/presentation/towers.ts";
import { BuildTower, Spot, Standing } from "../../examples/tower_defense/shared.ts";
import {
  assertFramed,
  assertParticlesShow,
  assertPictureFollowsState,
  Folder,
  pixelsApart,
  pixelsOf,
  SMALL,
} from "../pictures/fixtures.ts";
import { shippedLevel, yardFile } from "./fixtures.ts";

const MEADOW = shippedLevel("meadow");
const YARD = checkLevel(yardFile());
const TICKS = 1320;
const VAST = checkLevel(yardFile({ path: [{ x: -1000, z: 900 }, { x: -990, z: -1000 }] }));

function boot(level: Level, shown = presentation({ shadowSize: 512 })): Game {
  return Game.boot({ features: [...towerDefense(level, { bot: true }), ...shown], seed: 1 });
}

Deno.test("a drawn game looks as stored, keeps the headless digest, and survives a load", async () => {
  using game = boot(MEADOW);
  using headless = boot(MEADOW, []);
  using fresh = boot(MEADOW);
  game.step(TICKS);
  await assertPicture(game, new URL("../pictures/tower_defense.png", import.meta.url), SMALL);
  await assertPictureFollowsState(game, fresh);
  game.step(300);
  headless.step(TICKS + 300);
  assertEquals(game.digest(), headless.digest());
});

const heardIn = (game: Game) => game.world.resource(AudioMixer).played.map(({ name }) => name);

Deno.test("a purchase, a refusal, a wave and a kill are each heard, and the kill shows", async () => {
  using game = Game.boot({ features: [...towerDefense(MEADOW), ...presentation()], seed: 1 });
  game.send(new BuildTower(0, "archer"));
  game.send(new BuildTower(0, "archer"));
  while (game.world.resource(Standing).kills === 0) game.step();
  assertEquals(heardIn(game).filter((name) => name !== "swing").sort(), [
    "build",
    "calm",
    "coin",
    "horn",
    "refuse",
  ]);
  const build = game.world.resource(AudioMixer).played.find(({ name }) => name === "build")!;
  assertEquals(build.position, [MEADOW.spots[0].x, 0, MEADOW.spots[0].z]);
  game.step(10);
  await assertParticlesShow(game, Chips);

  const snapshot = game.snapshot();
  game.step(60);
  game.world.resource(AudioMixer).clearPlayed();
  game.restore(snapshot);
  game.present();
  assertEquals(heardIn(game), []);
});

Deno.test("an undefended island is heard to fall, and its music ends", () => {
  using game = Game.boot({ features: [...towerDefense(MEADOW), ...presentation()], seed: 1 });
  while (!outcome(game.world)) game.step(10);
  game.step(30);
  assertEquals(heardIn(game).slice(-2), ["hurt", "lose"]);
  assertEquals(game.world.resource(AudioMixer).music, undefined);
});

Deno.test("loading another level's save rebuilds the land", async () => {
  using vast = boot(VAST);
  using game = boot(MEADOW);
  const expected = await pixelsOf(vast);
  const pixels = expected.length / 4;
  assert(pixelsApart(await pixelsOf(game), expected) > pixels / 2);
  // Scenery is random, so the stream goes back to where it was at boot.
  using bare = boot(VAST, []);
  game.world.transientRandom.setState(bare.world.transientRandom.getState());
  game.load(vast.save());
  assertEquals(pixelsApart(await pixelsOf(game), expected), 0);
});

Deno.test("any level is framed in any window", () => {
  for (const level of [MEADOW, YARD, VAST]) {
    using game = boot(level);
    assertFramed(game, [...level.path, ...level.spots].map(({ x, z }): Vec3 => [x, 0, z]));
  }
});

Deno.test("a selection shows, and leaves the spots within its range to be picked", async () => {
  using game = boot(MEADOW);
  const { world } = game;
  const plain = await pixelsOf(game);
  world.resource(Selection).spot = 3;
  assert(pixelsApart(await pixelsOf(game), plain) > 1000);
  MEADOW.spots.forEach(({ x, z }, index) => {
    const on = currentView(world)!.worldToScreen(x, 0.15, z)!;
    assertEquals(world.get(world.resource(Stage).pick(on.x, on.y)!.entity, Spot).index, index);
  });
  world.resource(Selection).spot = MEADOW.spots.length;
  assertEquals(pixelsApart(await pixelsOf(game), plain), 0);
});

Deno.test("creeps get a shape from their stats, and those of one shape differ in colour", () => {
  const builds = MEADOW.creeps.map((kind) => creepLook(MEADOW, kind).shape);
  assertEquals(builds, ["grunt", "runner", "mite", "brute", "ogre"]);
  const creeps = ["imp", "toad"].map((name) => ({ ...MEADOW.creeps[0], name }));
  const [imp, toad] = creeps.map((kind) => creepLook({ ...MEADOW, creeps }, kind));
  assertEquals(imp.shape, toad.shape);
  assertNotEquals(imp.color, toad.color);
});

Deno.test("--screenshot shows the liveliest tick of a game, or a chosen one of a replay", async () => {
  using folder = new Folder();
  using game = boot(YARD, presentation());
  Deno.writeTextFileSync(folder.file("yard.json"), JSON.stringify(yardFile()));
  const played = await folder.task("start", "yard.json", "--record", "r", "--screenshot", "a.png");
  const tick = Number(/screenshot of tick (\d+)/.exec(played.out)![1]);
  assert(played.code === 0 && tick > 0, played.error);
  await folder.assertShows("a.png", game, tick);

  // The replay opens in a game of the meadow, and replaces the first picture.
  const before = Deno.readFileSync(folder.file("a.png"));
  const replayed = await folder.task(
    "start",
    "--replay",
    "r",
    "--screenshot",
    "a.png",
    "--at",
    "9",
  );
  assertEquals([replayed.code, replayed.error], [0, ""]);
  assertStringIncludes(replayed.out, "screenshot of tick 9\n");
  assertNotEquals(Deno.readFileSync(folder.file("a.png")), before);

  const late = await folder.task("start", "yard.json", "--screenshot", "b.png", "--at", "99999");
  assertEquals(late.code, 2);
  assertStringIncludes(late.error, "at tick 99999: the game ran from tick 0 to");
});
