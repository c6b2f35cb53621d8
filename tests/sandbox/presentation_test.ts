import { assertPicture } from "@basalt/backend/testing";
import { type Feature, Game } from "@basalt/core";
import { Stage } from "@basalt/render";
import { Renderable, Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import { cornersOf } from "../../examples/common/framing.ts";
import { Join, Leave } from "../../examples/sandbox/events.ts";
import { sandbox, type SandboxOptions } from "../../examples/sandbox/game.ts";
import { presentation } from "../../examples/sandbox/presentation/presentation.ts";
import { Highlight } from "../../examples/sandbox/presentation/view.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { assertFramed, assertPictureFollowsState, Folder, SMALL } from "../pictures/fixtures.ts";
import { LAWN, rapier } from "./fixtures.ts";

function boot(shown: Feature[], options: Partial<SandboxOptions> = {}): Game {
  return Game.boot({
    features: [...sandbox({ rapier, players: 2, bot: true, ...options }), ...shown],
    seed: 1,
  });
}

/** Seat 0 looks down a little, and watches seat 1 back away. */
function watch(game: Game): void {
  game.world.axes(Action).addDelta("lookY", -0.4);
  game.world.axes(Action, 1).addDelta("lookX", 2.8);
  game.world.axes(Action, 1).setValue("moveZ", 0.6);
  game.step(60);
}

Deno.test("a drawn game looks as stored, keeps the headless digest, and survives a load", async () => {
  const shown = presentation({ seat: 0, shadowSize: 512 });
  using game = boot(shown);
  using headless = boot([]);
  using fresh = boot(shown);
  watch(game);
  await assertPicture(game, new URL("../pictures/sandbox.png", import.meta.url), SMALL);
  await assertPictureFollowsState(game, fresh);
  watch(headless);
  for (const each of [game, headless]) each.step(30);
  assertEquals(game.digest(), headless.digest());
});

Deno.test("the camera is in a seat's eyes while it has a player, and otherwise overhead", () => {
  const terrain = { groundHeight: LAWN, amplitude: 0, caves: 0, trees: 0 };
  using game = boot(presentation({ seat: 5 }), { bot: false, walkers: 0, crates: 0, terrain });
  const { world } = game;
  const stage = world.resource(Stage);
  const highlight = world.single(Highlight);
  game.send(new Join(5));
  world.axes(Action, 5).addDelta("lookY", -1);
  game.step(10);
  assertAlmostEquals(stage.camera.position.y, LAWN + 1.6, 0.05);
  assert(world.get(highlight, Renderable).visible);
  assertEquals(world.get(highlight, Transform).y, LAWN - 0.5);

  world.axes(Action, 5).addDelta("lookY", 0.25); // No step has latched this.
  assertAlmostEquals(stage.camera.rotation.x, -0.75, 1e-6);

  game.send(new Leave(5));
  game.step();
  assertFalse(world.get(highlight, Renderable).visible);
  assertFramed(game, cornersOf([0, 16, 0], [64, 24, 64]));
});

Deno.test("--screenshot --overview shows the whole world", async () => {
  using folder = new Folder();
  using game = boot(presentation(), { players: 0 });
  const args = ["--ticks", "20", "--screenshot", "a.png", "--at", "10", "--overview"];
  const { code, error } = await folder.task("sandbox", ...args);
  assertEquals([code, error], [0, ""]);
  await folder.assertShows("a.png", game, 10);
});
