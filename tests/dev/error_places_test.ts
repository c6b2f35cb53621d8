import { assertEquals } from "@std/assert";
import type { Locator } from "playwright-core";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { type Edit, openEditedGame } from "./edited_game.ts";
import type { Probe } from "./harness.ts";

declare const probe: Probe;

testWith([CHROMIUM], "every error shows its line in the game's files", async (test) => {
  await using game = await openEditedGame();
  const { page, panel, banner, edit, rerun, showsLine } = game;
  const score = await page.evaluate(() => probe.grabGem());

  /** The edit's own line is the one to show, once. Undoing it gives the game back. */
  function mistake(name: string, shown: Locator, change: Edit, trigger?: () => Promise<unknown>) {
    return test.step(name, async () => {
      const undo = edit(change);
      await trigger?.();
      await showsLine(shown, change[0], change[2].split("\n")[0]);
      assertEquals(await page.getByRole("alert").count(), 1);
      await rerun(undo);
      await page.getByText(`Score ${score}`, { exact: true }).waitFor();
      assertEquals(await page.getByRole("alert").allInnerTexts(), []);
    });
  }

  const before = (file: string, old: string, code: string): Edit => [file, old, `${code}\n${old}`];

  await mistake(
    "in a startup system",
    banner,
    before("rules.ts", "  world.spawn([Ball", "world.spawn([Transform({ w: 1 })]);"),
  );
  await mistake("in dress", panel, before("looks.ts", "  const size", "_gem.shine();"));
  await mistake(
    "in a system that an observer's error passes through",
    panel,
    before(
      "rules.ts",
      "  game.addState",
      "game.observe(Velocity, { onRemove: () => null.stop() });\n" +
        "game.addSystem(Schedules.update, (world) => world.remove(world.single(Ball), Velocity));",
    ),
  );
  await mistake("from a mistyped import", banner, ["looks.ts", "{ dress }", "{ dres as dress }"]);
  await mistake("in the view, which play also rejects for", panel, [
    "play.tsx",
    "new Viewer(game, device)",
    "new Viewer(game, device.missing)",
  ]);
  await mistake(
    "in a click handler",
    banner,
    before(
      "hud.tsx",
      "<span>{seconds}",
      "<button onClick={() => game.world.buy('<b>hat</b>')}>Buy</button>",
    ),
    () => page.getByRole("button", { name: "Buy" }).click(),
  );
  await mistake(
    "in async code",
    banner,
    before("looks.ts", "class Spin", "Promise.resolve().then(() => null.later());"),
  );
  await mistake(
    "in a timer that throws a string",
    banner,
    before("looks.ts", "class Spin", 'setTimeout(() => { throw "late"; }, 1);'),
  );

  await test.step("in old code that plays on, and it can be dismissed", async () => {
    const handler = "globalThis.fail = () => null.old();";
    await rerun(() => edit(before("looks.ts", "class Spin", handler)));
    edit(["looks.ts", handler, "\n\nnull.stop();"]);
    await showsLine(banner, "looks.ts", "null.stop()");
    await page.evaluate("setTimeout(fail)");
    await banner.filter({ hasText: handler }).waitFor();
    await banner.getByRole("button", { name: "Dismiss" }).click();
    assertEquals(await banner.count(), 0);
    await rerun(() => edit(["looks.ts", "null.stop();", ""]));
  });

  await test.step("a frame with no camera says so, and the game runs on", async () => {
    const notice = page.getByRole("status").filter({ hasText: "the game has no camera" });
    const undo = edit(["looks.ts", "[Transform, Camera]", "[Transform]"]);
    await notice.waitFor();
    const tick = await page.evaluate(() => probe.game.world.tick);
    await page.waitForFunction((tick) => probe.game.world.tick > tick, tick);
    assertEquals(await page.getByRole("alert").count(), 0);
    undo();
    await notice.waitFor({ state: "detached" });
  });

  await test.step("an edit to the new game's camera shows", async () => {
    await rerun(() => edit(["looks.ts", "[Transform, Camera]", "[Transform({ x: 4 }), Camera]"]));
    await page.waitForFunction("probe.cameraX() === 4");
  });

  await mistake(
    "from a mistyped mesh name",
    panel,
    ["looks.ts", '"sphere"', '"sphre"'],
    async () => {
      await panel.locator("strong", { hasText: /^Cannot draw .*"sphre"/ }).waitFor();
      assertEquals(await panel.getByRole("button").count(), 0);
    },
  );
});
