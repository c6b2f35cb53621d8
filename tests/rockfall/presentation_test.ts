import { assertPicture } from "@basalt/backend/testing";
import { Game, type Vec3 } from "@basalt/core";
import { assertEquals } from "@std/assert";
import { groundHeight, HALF_WIDTH, SLOPE_RUN, STRIP_DEPTH } from "../../examples/rockfall/field.ts";
import { rockfall } from "../../examples/rockfall/game.ts";
import { presentation } from "../../examples/rockfall/presentation/presentation.ts";
import { assertFramed, assertPictureFollowsState, Folder, SMALL } from "../pictures/fixtures.ts";
import { rapier } from "./fixtures.ts";

const TICKS = 460;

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
  game.step(200);
  await folder.assertShows("a.png", game);
});
