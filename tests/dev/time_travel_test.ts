import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { assertChanged, click, picture } from "../play/fixtures.ts";
import { type Edit, openEditedGame } from "./edited_game.ts";

const SCORING = "world.resource(Round).score += 1;";
const THROWING = `${SCORING} throw new Error("the gem broke");`;

testWith(
  [CHROMIUM],
  "under serve, a failed step is undone, and input is replayed",
  async (test) => {
    await using game = await openEditedGame();
    const { page, panel, edit, rerun } = game;
    const read = (code: string) => page.evaluate<number>(code);
    const score = () => read("probe.game.world.resource(Round).score");
    const tick = () => read("probe.game.world.tick");
    let reloads = 0;

    async function editInPage(change: Edit): Promise<void> {
      await rerun(() => edit(change));
    }

    async function editAndReload(change: Edit): Promise<void> {
      await page.evaluate("globalThis.isOldPage = true");
      // With the server down, the page cannot run one file's edit before it hears of the other.
      await game.stopServer();
      edit(change, ["index.html", "<title>", `<title>${++reloads} `]);
      await game.startServer();
      await page.waitForFunction("!globalThis.isOldPage && globalThis.probe?.runs > 0");
    }

    async function waitForTicks(count: number): Promise<void> {
      await page.waitForFunction(`probe.game.world.tick >= ${await tick() + count}`);
    }

    // G puts a gem on the ball, so that scoring is recorded input and needs no steering.
    await rerun(() =>
      edit(
        ["rules.ts", '["moveX", "moveZ"]', '["moveX", "moveZ", "grab"]'],
        ["rules.ts", "[roll, collect,", "[roll, collect, grab,"],
        [
          "rules.ts",
          "function collect",
          `globalThis.Round = Round;
        function grab(world: World): void {
          if (!world.buttons(Action).justPressed("grab")) return;
          const { x, z } = world.get(world.single(Ball), Transform);
          Object.assign(world.get(world.query(Gem).entities()[0], Transform), { x, z });
        }
        function collect`,
        ],
        ["play.tsx", "bind(Action, {", 'bind(Action, { buttons: { grab: ["KeyG"] },'],
      )
    );

    const edits = [["runs in", editInPage], ["reloads", editAndReload]] as const;
    for (const [kind, apply] of edits) {
      await test.step(`a gem scores once after a fix that ${kind} the page`, async () => {
        await editInPage(["rules.ts", SCORING, THROWING]);
        const before = await score();
        await page.keyboard.press("KeyG");
        await panel.getByText("went back to the start of the step that threw").waitFor();
        assertEquals(await score(), before);
        await apply(["rules.ts", THROWING, SCORING]);
        await waitForTicks(2);
        assertEquals([await score(), await panel.count()], [before + 1, 0]);
      });
    }

    await test.step("the scrubber moves the picture while the error is shown", async () => {
      // The ball may roll over a gem, so it is the key that throws here.
      const working = 'justPressed("grab")) return;';
      const broken = `${working} throw new Error("the gem broke");`;
      await editInPage(["rules.ts", working, broken]);
      // A stopped game draws only once for each change, so no frame's drawing may be dropped.
      await page.evaluate(`
        requestAnimationFrame = (run) => setTimeout(() => run(performance.now()), 200);
        cancelAnimationFrame = (timer) => clearTimeout(timer);
        drawFrame = undefined`);
      const passFrames = () =>
        page.evaluate(
          "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))",
        );
      await page.keyboard.down("KeyD");
      await waitForTicks(60);
      await page.keyboard.up("KeyD");
      await waitForTicks(90);
      await page.keyboard.press("KeyG");
      await panel.waitFor();
      await passFrames();
      const before = await picture(page);
      await page.keyboard.press("Backquote");
      await page.locator(".basalt-inspector").getByRole("slider").press("Home");
      await page.waitForFunction("probe.game.world.tick === probe.game.timeline.firstTick");
      assertStringIncludes(await panel.innerText(), "the gem broke");
      await page.keyboard.press("Backquote");
      await passFrames();
      assertChanged(before, await picture(page), 0.002);
      await editAndReload(["rules.ts", broken, working]);
      await page.evaluate("probe.game.resume()");
    });

    await test.step("F2 and the button replay the same input after each edit", async () => {
      await waitForTicks(320);
      const before = await score();
      await page.keyboard.press("KeyG");
      await page.getByText(`Score ${before + 1}`, { exact: true }).waitFor();
      // As when the developer leaves for the editor.
      await page.evaluate("probe.game.pause()");
      const end = await tick();
      const replaying = page.getByText("Replaying 5 s");
      let points = 1;
      for (const [kind, apply] of edits) {
        await apply(["rules.ts", `score += ${points};`, `score += ${points *= 10};`]);
        await page.getByRole("button", { name: "Replay the last 5 s" }).waitFor();
        // The page presses G itself, so that the press falls in the replay however slow the test is.
        await page.evaluate(`globalThis.ticks = [];
          void probe.game.watch(() => {
            const { tick } = probe.game.world;
            ticks.push(tick);
            if (tick > ${end - 100}) return;
            for (const type of ["keydown", "keyup"]) {
              dispatchEvent(new KeyboardEvent(type, { code: "KeyG" }));
            }
          })`);
        if (kind === "reloads") await click(page, "Replay the last 5 s");
        else await page.keyboard.press("F2");
        await page.waitForFunction(`Math.min(...ticks) < ${end} && ticks.at(-1) >= ${end}`);
        await replaying.waitFor({ state: "detached" });
        assertEquals(await score(), before + points);
        const ticks = await page.evaluate<number[]>("ticks");
        assertEquals(Math.min(...ticks), end - 300);
        assert(new Set(ticks).size > 15, "the replay was not shown frame by frame");
      }
      const replayed = await score();
      await page.keyboard.press("KeyG");
      await page.getByText(`Score ${replayed + points}`, { exact: true }).waitFor();
    });
  },
);
