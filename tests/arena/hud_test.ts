import { TestGame } from "@basalt/core/testing";
import { assertEquals } from "@std/assert";
import { h } from "preact";
import { LeaveShop } from "../../examples/arena/events.ts";
import { arena } from "../../examples/arena/game.ts";
import { Hud } from "../../examples/arena/hud.tsx";
import { Phase } from "../../examples/arena/shared.ts";
import { Page } from "../ui/page.ts";
import { parts } from "./fixtures.ts";

const features = arena({ ...parts, waves: false });

Deno.test("N leaves the shop, but not from the menu, and Enter is left to the buttons", async () => {
  using game = TestGame.headless({ features });
  await using page = new Page();
  const leavings = game.collect(LeaveShop);
  page.mount(game, h(Hud, {}));
  game.world.setState(Phase.shopping);
  page.run(game);
  const press = (...codes: string[]) => {
    for (const code of codes) page.keyDown(code);
    page.run(game, 2);
    return leavings.length;
  };
  assertEquals([press("Enter"), press("Escape", "KeyN", "Escape"), press("KeyN")], [0, 0, 1]);
});

Deno.test("no menu opens under the result, and playing again brings it back", async () => {
  using game = TestGame.headless({ features });
  await using page = new Page();
  page.mount(game, h(Hud, {}));
  game.world.setState(Phase.lost);
  page.run(game);
  page.keyDown("Escape");
  assertEquals(page.texts("h2"), ["Fallen"]);
  page.click("Play again");
  page.run(game);
  page.keyDown("Escape");
  assertEquals([page.texts("h2"), page.texts("[aria-label=Health]")], [["Paused"], ["100 / 100"]]);
  assertEquals(page.errors, []);
});
