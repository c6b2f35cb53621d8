/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { columns, type Game, Name } from "@basalt/core";
import { Inspector, play, usePulse, useWorld } from "@basalt/ui";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { boot, eachStep, pointsOf, Score, Scored } from "./fixtures.ts";
import { Page } from "./page.ts";

const Fuel = columns("Fuel", { litres: "f64" });
const burning = eachStep((world) => world.query(Fuel).each((_, fuel) => void fuel.litres--));

function clickAll(page: Page, game: Game, ...labels: string[]): void {
  for (const label of labels) {
    page.click(label);
    page.run(game, 1, 0);
  }
}

Deno.test("a pulse ignores a seek, and fires for the next change", async () => {
  function Points() {
    return <p>{usePulse(useWorld(pointsOf)) > 0 ? "pulsing" : "still"}</p>;
  }
  await using page = new Page();
  using game = boot();
  const timeline = game.keepHistory();
  game.step(5);
  game.send(new Scored(3));
  game.step(5);
  page.mount(game, <Points />);
  // The second seek leaves the value as it is.
  for (const tick of [2, 1]) {
    page.do(() => timeline.seek(tick));
    assertEquals([pointsOf(game.world), page.text], [0, "still"]);
  }
  game.send(new Scored(1));
  page.run(game);
  assertEquals(page.text, "pulsing");
});

Deno.test("the filter of the Changes tab finds a difference after the first hundred", async () => {
  await using page = new Page();
  using game = boot(burning);
  for (let index = 0; index < 150; index++) game.world.spawn([new Name(`car${index}`), Fuel]);
  game.keepHistory();
  game.step(2);
  page.mount(game, <Inspector open />);
  clickAll(page, game, "Pause", "Changes");
  page.animate(3, 200);
  assertEquals(page.texts(".basalt-changes pre").length, 100);
  assertStringIncludes(page.text, "more. Use the filter");
  page.fire(
    Object.assign(page.find("[aria-label='Filter changes']"), { value: "car149" }),
    "input",
  );
  assertEquals(page.texts(".basalt-changes pre").length, 1);
});

Deno.test("the inspector restores nothing in a running game's frames, and its plot spares a recorder", async () => {
  await using page = new Page();
  let restores = 0;
  using game = boot(burning, (game) => game.onRestore(() => restores++));
  game.world.spawn([new Name("car"), Fuel]);
  game.keepHistory();
  game.step(100);
  const recorder = game.record();
  game.step(200);
  function restoresInFrames(): number {
    restores = 0;
    for (let frame = 0; frame < 10; frame++) {
      page.run(game, 1, 3 / 60);
      page.animate(1, 200);
    }
    return restores;
  }
  page.mount(game, <Inspector open />);
  clickAll(page, game, "car", "litres", "Plot");
  assert(restoresInFrames() > 0, "the plot reads the past once");
  assertEquals(restoresInFrames(), 0);
  clickAll(page, game, "Pause");
  assert(restoresInFrames() > 0, "the plot reads the ticks between frames");
  assertEquals(restoresInFrames(), 0);
  clickAll(page, game, "Resume");
  for (const tab of ["Changes", "Resources", "Events", "Entities"]) {
    clickAll(page, game, tab);
    restoresInFrames();
    assertEquals(restoresInFrames(), 0, tab);
  }

  assert(recorder.active);
  using other = boot(burning);
  assertEquals(other.replay(recorder.stop()).divergence?.message, undefined);
  assertEquals(other.digest(), game.digest());
});

Deno.test("the replay after a code edit starts at an edited value, and says so", async () => {
  const NOTE = "It starts where a value was last set directly";
  for (const editedTick of [50, 340]) {
    await using page = new Page();
    const start = () =>
      play({
        game: boot(),
        root: page.root,
        open: () => ({}),
        view: () => ({ draw() {}, resize() {} }),
        history: true,
      });
    const playing = await start();
    page.animate(1 + editedTick);
    page.do(() => playing.game.timeline!.edit(Score, "points", 40));
    page.animate(400 - editedTick);
    await start();
    const isShort = editedTick > 100;
    assertStringIncludes(page.text, `Replay the last ${isShort ? 1 : 5} s`);
    assertEquals(page.text.includes(NOTE), isShort);
    page.keyDown("F2");
    const { world } = playing.game;
    assertEquals([world.tick, pointsOf(world)], [Math.max(100, editedTick), 40]);
    assertFalse(page.errors.length > 0);
    await playing.stop();
  }
});
