/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { Game, Name, tag } from "@basalt/core";
import { dress, type GraphicsDevice, installRender, Viewer } from "@basalt/render";
import { Renderable, Transform } from "@basalt/scene";
import { bind, play } from "@basalt/ui";
import { assertEquals } from "@std/assert";
import { Action, installCamera } from "./fixtures.ts";
import { Page } from "./page.ts";

const Snowman = tag("Snowman");

Deno.test("a click in the picture selects the simulation entity, and is not input", async () => {
  await using page = new Page();
  const snowmen = dress(Snowman, (_world, _entity, _snowman, attach) => {
    attach([Renderable.from({ mesh: "box" })]);
  });
  const game = Game.boot({ features: [installRender(), installCamera, snowmen] });
  game.world.spawn([new Name("Frosty"), Snowman, Transform({ x: 2.5, y: 2.5 })]);
  const device = { width: 400, height: 400, render() {}, resize() {} } as unknown as GraphicsDevice;
  const playing = await play({
    game,
    root: page.root,
    open: () => device,
    view: (game, device) => new Viewer(game, device),
    input: [bind(Action, { buttons: { fire: ["MouseLeft", "Touch"] } })],
  });
  page.animate(3);
  const canvas = page.find("canvas");

  /** Returns whether the game saw the press, and what is selected. */
  function click(clientX: number, clientY: number): [boolean, string[]] {
    page.mouse(canvas, "down", { clientX, clientY, button: 0, buttons: 1 });
    page.animate(3);
    const isInput = game.world.buttons(Action).pressed("fire");
    page.mouse(canvas, "up");
    page.animate(3);
    return [isInput, page.texts("h3")];
  }

  assertEquals(click(700, 150), [true, []]);
  page.keyDown("Backquote");
  page.click("Systems");
  assertEquals(click(300, 150), [false, []]);
  assertEquals(click(700, 150), [false, ['entity 1v1 "Frosty"']]);
  page.click("Frosty");
  page.do(() => page.find("label[title] input").click());
  assertEquals(click(700, 150), [true, []]);
  page.do(() => page.find("label[title] input").click());
  page.touch(canvas, "down", 1, 700, 150);
  page.animate(3);
  assertEquals([game.world.buttons(Action).pressed("fire"), page.texts("h3").length], [false, 1]);
  page.click("Close");
  assertEquals(click(700, 150), [true, []]);
  await playing.stop();
});
