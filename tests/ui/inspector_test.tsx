/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type Game, Name, tag, type World } from "@basalt/core";
import { Inspector } from "@basalt/ui";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { downloadBy } from "./downloads.ts";
import { boot, eachStep, Health, Player, pointsOf, Scored, Status } from "./fixtures.ts";
import { define, Page } from "./page.ts";

function search(page: Page, value: string): string[] {
  page.fire(Object.assign(page.find("[type=search]"), { value }), "input");
  return page.texts(".basalt-list > *");
}

/** Counts the game's watchers, which are the only way that a widget's code runs in a frame. */
function countWatchers(game: Game): { count: number } {
  const watch = game.watch.bind(game);
  const watchers = { count: 0 };
  const counted: Game["watch"] = (listener) => {
    const stop = watch(listener);
    watchers.count++;
    return () => (watchers.count--, stop());
  };
  define(game, { watch: counted });
  return watchers;
}

Deno.test("while it is hidden the inspector has no elements, no watchers and no profiler", async () => {
  await using page = new Page();
  using game = boot();
  const watchers = countWatchers(game);
  const cost = () => [page.root.innerHTML, watchers.count, game.profiler.enabled];
  page.mount(game, <Inspector />);
  assertEquals(cost(), ["", 0, false]);
  for (const close of [() => page.keyDown("Backquote"), () => page.click("Close")]) {
    page.keyDown("Backquote");
    page.click("Systems");
    assert(watchers.count > 0 && game.profiler.enabled);
    close();
    assertEquals(cost(), ["", 0, false]);
  }
});

Deno.test("its key can be chosen, and is only text in the search field", async () => {
  await using page = new Page();
  using game = boot();
  page.mount(game, <Inspector hotkey="KeyI" />);
  page.keyDown("KeyI");
  page.keyDown("KeyI", { repeat: true });
  page.keyDown("KeyI", { ctrlKey: true });
  page.find("[type=search]").focus();
  page.keyDown("KeyI");
  assertStringIncludes(page.text, "Tick 0");
});

Deno.test("search finds entities by name and component, and transient ones on request", async () => {
  await using page = new Page();
  using game = boot();
  const { world } = game;
  world.spawn([new Name("Ada"), Player, new Health(3)]);
  world.spawn([new Name("grunt"), new Health(1)]);
  world.spawn([new Name("spark")], { transient: true });
  page.mount(game, <Inspector open />);
  const names = (text: string) =>
    search(page, text).map((line) => /"(.*)"/.exec(line)?.[1] ?? line);
  assertEquals(names(""), ["Ada", "grunt"]);
  assertEquals(names(" HEALTH  ada"), ["Ada"]);
  assertEquals(names("player"), ["Ada"]);
  assertEquals(names("spark"), ["No entity matches."]);
  page.do(() => page.find("[type=checkbox]").click());
  assertEquals(names("spark"), ["spark"]);
});

Deno.test("the list keeps up with spawns, and is cut short for a large world", async () => {
  await using page = new Page();
  using game = boot();
  page.mount(game, <Inspector open />);
  game.world.spawnMany(500, (index) => [new Name(`rock-${index}`)]);
  page.run(game, 1, 0.25);
  assertEquals(page.texts(".basalt-list > button").length, 100);
  assertStringIncludes(page.text, "These are the first 100");
  assertEquals(search(page, "rock-499").length, 1);
});

Deno.test("a chosen entity's values are live, until it is despawned", async () => {
  await using page = new Page();
  using game = boot();
  const entity = game.world.spawn([new Name("Ada"), new Health(3)]);
  page.mount(game, <Inspector open />);
  page.click("Ada");
  assertStringIncludes(page.text, "Health { current: 3 }");
  game.world.get(entity, Health).current = 2;
  page.run(game);
  assertStringIncludes(page.text, "Health { current: 2 }");
  game.world.despawn(entity);
  page.run(game);
  assertStringIncludes(page.text, "it was despawned");
});

Deno.test("resources and states are live, across a restart too", async () => {
  await using page = new Page();
  using game = boot();
  page.mount(game, <Inspector open />);
  page.click("Resources");
  page.click("Score");
  game.send(new Scored(4));
  game.world.setState(Status.lost);
  page.run(game);
  assertEquals(page.texts("p, pre"), ["Status: lost", "{ points: 4 }"]);
  page.do(() => game.restart());
  assertEquals(page.texts("p, pre"), ["Status: playing", "{ points: 0 }"]);
});

Deno.test("the latest 100 events are listed, newest first", async () => {
  await using page = new Page();
  using game = boot(eachStep((world) => world.emit(new Scored(world.tick))));
  page.mount(game, <Inspector open />);
  page.click("Events");
  page.run(game, 11, 10 / 60);
  const lines = page.find("pre").textContent.split("\n");
  assertEquals([lines.length, lines[0], lines[99]], [
    100,
    "110 Scored { points: 110 }",
    "20 Scored { points: 11 }",
  ]);
});

Deno.test("timings count each system's calls, and a profiler that was on stays on", async () => {
  await using page = new Page();
  using game = boot();
  game.profiler.enabled = true;
  page.mount(game, <Inspector open />);
  page.click("Systems");
  page.run(game, 30);
  const cells = page.texts("td");
  assertEquals(cells[cells.indexOf("addScores") + 1], "30");
  page.click("Close");
  assert(game.profiler.enabled);
});

Deno.test("Step runs exactly one step at any time scale and through a hit-stop, and stays paused", async () => {
  await using page = new Page();
  using game = boot();
  const { clock } = game.world;
  page.mount(game, <Inspector open />);
  page.run(game, 1, 0.016);
  page.click("Pause");
  page.run(game, 3);
  [1, 0.1, 8].forEach((timeScale, index) => {
    clock.timeScale = timeScale;
    clock.freezeFor(index / 10);
    page.click("Step");
    page.run(game, 3);
    assertEquals([page.texts("span"), clock.paused], [[`Tick ${index + 1}`], true]);
  });
  page.click("Resume");
  assertFalse(clock.paused);
});

Deno.test("Step says why it cannot step", async () => {
  await using page = new Page();
  using game = boot(eachStep(function explode() {
    throw new Error("no fuse");
  }));
  page.mount(game, <Inspector open />);
  page.click("Step");
  assertStringIncludes(page.find("[role=alert]").textContent, "no fuse");
  assert(game.world.clock.paused);
  game.world.clock.timeScale = 0;
  page.click("Step");
  assertStringIncludes(page.find("[role=alert]").textContent, "Cannot step: the time scale is 0");
});

Deno.test("a recording goes on while hidden, and downloads as a file that replays", async () => {
  await using page = new Page();
  using game = boot();
  using replaying = boot();
  page.mount(game, <Inspector open />);
  page.run(game, 5);
  page.click("Record");
  page.click("Step");
  page.click("Resume");
  page.click("Close");
  game.send(new Scored(9));
  page.run(game, 5);
  page.keyDown("Backquote");
  const { name, bytes } = await downloadBy(page, "Download recording");
  assertEquals([name, replaying.replay(bytes).divergence], ["game.basalt", undefined]);
  assertEquals([pointsOf(replaying.world), replaying.digest()], [9, game.digest()]);
});

Deno.test("names from the game stay text in every panel", async () => {
  const markup = "<b>bold</b>";
  class Note {
    text = markup;
  }
  const announce = (world: World) => world.emit(new Note());
  Object.defineProperty(announce, "name", { value: markup });
  await using page = new Page();
  using game = boot((game) => game.register({ [markup]: Note }), eachStep(announce));
  game.world.spawn([new Name(markup), tag(`${markup}!`), new Note()]);
  game.world.insert(new Note());
  page.mount(game, <Inspector open />);
  for (const panel of ["Entities", "Resources", "Events", "Systems"]) {
    page.click(panel);
    if (["Entities", "Resources"].includes(panel)) page.click(markup);
    page.run(game, 2, 0.25);
    assertStringIncludes(page.text, markup);
    assertEquals(page.texts("b"), []);
  }
});
