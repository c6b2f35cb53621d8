/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { Game } from "@basalt/core";
import { attachInput } from "@basalt/ui";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Chest } from "../../examples/frontier/chests.ts";
import { Command } from "../../examples/frontier/commands.ts";
import { Hit } from "../../examples/frontier/events.ts";
import { frontier, loadPhysics } from "../../examples/frontier/game.ts";
import { Inventory } from "../../examples/frontier/items.ts";
import { BINDING } from "../../examples/frontier/page/controls.ts";
import { Hud } from "../../examples/frontier/page/hud.tsx";
import { playerAt } from "../../examples/frontier/players.ts";
import { PAD_BUTTONS } from "../../render/ui/input/sources.ts";
import { define, Page } from "../ui/page.ts";

const rapier = await loadPhysics();

Deno.test("Frontier crafts, fills a chest and respawns with a gamepad alone", async () => {
  await using page = new Page();
  const features = frontier({ rapier, kit: { log: 3, chest: 1 } });
  using game = Game.boot({ features, seed: 1 });
  const { world } = game;
  const player = playerAt(world, 0)!;
  const pad = { buttons: PAD_BUTTONS.map(() => ({ value: 0 })), axes: [0, 0, 0, 0] };
  page.pads.push(pad);
  const input = attachInput(game, page.add("canvas"), [BINDING]);
  page.mount(game, <Hud seat={{ seat: 0, send: (order) => game.send(new Command(0, order)) }} />);
  // Dialogs ignore hasty presses by this clock, so each frame is a second of it.
  let now = page.window.performance.now();
  define(page.window, { performance: { now: () => now } });

  function run(frames: number): void {
    for (let frame = 0; frame < frames; frame++, now += 1000) {
      input.poll(1 / 60);
      page.run(game);
    }
  }

  function press(button: string): void {
    for (const value of [1, 0]) {
      pad.buttons[PAD_BUTTONS.indexOf(button)].value = value;
      run(2);
    }
  }

  function choose(label: RegExp): void {
    const isThere = (control: Element) =>
      label.test(control.getAttribute("title") ?? control.textContent);
    for (let moves = 0; moves < 30 && !isThere(page.document.activeElement!); moves++) {
      press("PadDown");
    }
    assert(isThere(page.document.activeElement!), `cannot reach ${label}`);
    press("PadA");
  }

  run(30);
  press("PadRB");
  assertStringIncludes(page.text, "Press Y, and craft planks");
  press("PadY");
  assertStringIncludes(page.text, "Torch ×4 1 plank, 1 coal");
  choose(/^Planks ×4/);
  choose(/^Wooden pickaxe 4/);
  press("PadB");
  assertEquals(world.get(player, Inventory).counts, { log: 2, chest: 1, wooden_pickaxe: 1 });
  assertStringIncludes(page.text, "Choose the pickaxe with LB or RB");

  pad.axes[3] = 1;
  run(16);
  pad.axes[3] = 0;
  press("PadLT");
  press("PadLT");
  assertEquals(page.texts("h2"), ["Chest"]);
  choose(/^Log: 2/);
  assertEquals(world.get(world.query(Chest).first()!, Inventory).counts, { log: 2 });
  choose(/^Move: whole/);
  choose(/^Log: 2/);
  assertEquals(world.get(player, Inventory).count("log"), 1);
  press("PadB");
  assertEquals(page.texts("h2"), []);

  game.send(new Hit(player, 100, player));
  run(2);
  assertStringIncludes(page.text, "You died");
  page.run(game, 70, 0.1);
  assertEquals([page.texts("h1"), page.texts(".held")], [[], ["Wooden pickaxe"]]);
  press("PadStart");
  assertStringIncludes(page.text, "RTDig or attack");
  input.detach();
});
