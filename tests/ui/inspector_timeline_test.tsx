/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { columns, type Game, Name, Schedules, type World } from "@basalt/core";
import { Inspector } from "@basalt/ui";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { boot, eachStep, Health, pointsOf, Score, Scored } from "./fixtures.ts";
import { define, Page } from "./page.ts";

const Fuel = columns("Fuel", { litres: "f64", leaks: "bool" });

class Pack {
  owner = "Ada";
  items = [{ weight: 0 }];
  coins = new Map([["gold", 0]]);
}

class Spark {
  static readonly transient = true;
  heat = 1;
}

function burn(world: World): void {
  world.query(Fuel).each((_, fuel) => void fuel.litres--);
  world.resource(Pack).items[0].weight = world.tick * 2;
}

function hurt(world: World): void {
  if (world.tick === 7) world.query(Health).each((_, health) => void (health.current -= 3));
}

/** Opens the inspector on a game that has kept its history for some ticks. */
function start(page: Page, ticks = 20): Game {
  const game = boot((game) => {
    game.register({ Pack, Fuel }).addSystem(Schedules.fixedUpdate, burn)
      .addSystem(Schedules.fixedUpdate, hurt).world.insert(new Pack());
    game.world.spawn([new Name("Ada"), new Health(10), Fuel({ litres: 100 }), new Spark()]);
  });
  game.keepHistory();
  game.step(ticks);
  page.mount(game, <Inspector open />);
  return game;
}

function clickAll(page: Page, game: Game, ...labels: string[]): void {
  for (const label of labels) {
    page.click(label);
    page.run(game, 1, 0);
  }
}

function type(page: Page, selector: string, value: string | number): void {
  page.fire(Object.assign(page.find(selector), { value }), "input");
}

function set(page: Page, game: Game, text: string): void {
  type(page, ".basalt-editor input", text);
  page.fire(page.find("form"), "submit");
  page.run(game);
}

/** Lets the work that waits for an animation frame finish. */
function settle(page: Page): void {
  for (let frame = 0; frame < 100 && page.waitingFrames > 0; frame++) page.animate(1, 200);
  assertEquals(page.waitingFrames, 0);
}

/** Notes the arguments of each call of one of the timeline's methods. */
function spy(game: Game, name: "seek" | "sample" | "diff"): unknown[][] {
  const calls: unknown[][] = [];
  const method = game.timeline![name].bind(game.timeline) as (...args: unknown[]) => unknown;
  define(game.timeline!, { [name]: (...args: unknown[]) => (calls.push(args), method(...args)) });
  return calls;
}

const caption = (page: Page) => page.texts("figcaption small");

Deno.test("a drag of the scrubber pauses at once, and seeks only to where it has got to", async () => {
  await using page = new Page();
  using game = start(page);
  const seeks = spy(game, "seek");
  for (const tick of [15, 9, 4]) type(page, "[type=range]", tick);
  page.run(game);
  assertEquals([game.world.clock.paused, game.world.tick], [true, 20]);
  assertEquals(page.find<HTMLInputElement>("[type=range]").value, "4");
  settle(page);
  assertEquals([seeks, game.world.tick, game.world.clock.paused], [[[4]], 4, true]);
  page.find("[type=range]").focus();
  page.keyDown("Backquote");
  assertEquals(page.text, "");
});

Deno.test("Back and Step go along the kept ticks, and Step then runs new ones", async () => {
  await using page = new Page();
  using game = start(page, 1);
  game.send(new Scored(5));
  page.run(game);
  clickAll(page, game, "Back", "Back");
  assert(page.find<HTMLButtonElement>("[title='Go back one tick']").disabled);
  assertEquals([game.world.tick, pointsOf(game.world)], [0, 0]);
  clickAll(page, game, "Step", "Step");
  assertEquals([game.world.tick, pointsOf(game.world)], [2, 5]);
  clickAll(page, game, "Step");
  assertEquals([game.world.tick, game.timeline!.lastTick, game.world.clock.paused], [3, 3, true]);
});

Deno.test("Changes lists what the present tick changed, and replays only while paused", async () => {
  await using page = new Page();
  using game = start(page, 5);
  const diffs = spy(game, "diff");
  page.click("Changes");
  page.run(game, 2);
  settle(page);
  assertEquals(diffs, []);
  clickAll(page, game, "Pause");
  settle(page);
  type(page, "[type=search]", "health");
  assertEquals(page.texts(".basalt-changes > *"), [
    'Health.current of entity 0v1 "Ada": 10, then 7',
  ]);
  page.run(game, 5);
  settle(page);
  assertEquals(diffs.length, 1);
  clickAll(page, game, "Back");
  settle(page);
  assertEquals(page.texts(".basalt-changes > *"), ["No change matches."]);
});

Deno.test("Why? names the system, the tick and both values, and goes to that tick", async () => {
  await using page = new Page();
  using game = start(page);
  clickAll(page, game, "Ada", "current: 7", "Why?");
  assertEquals(page.texts(".basalt-answer p"), ["hurt changed it at tick 7, from 10 to 7"]);
  clickAll(page, game, "Go to 7");
  assertEquals([game.world.tick, page.texts(".basalt-answer").length], [7, 1]);
  clickAll(page, game, "Back", "Why?");
  assertStringIncludes(page.text, "Nothing changed it from tick 0");
  clickAll(page, game, "Resources", "Pack", "Array(1)");
  page.do(() => page.find(".basalt-fields .basalt-fields [aria-expanded]").click());
  clickAll(page, game, "weight: 12", "Why?");
  assertStringIncludes(page.text, "Pack.items[0].weight");
  assertEquals(page.texts(".basalt-answer p"), ["burn changed it at tick 6, from 10 to 12"]);
});

Deno.test("a transient component's fields cannot be selected", async () => {
  await using page = new Page();
  using game = start(page);
  clickAll(page, game, "Ada");
  assertStringIncludes(page.text, "heat: 1");
  assertFalse(page.texts(".basalt-field-name").some((text) => /heat|Spark/.test(text)));
});

Deno.test("edits of a number, a boolean and a string are part of the history", async () => {
  await using page = new Page();
  using game = start(page);
  const markup = "<b>12</b>";
  clickAll(page, game, "Ada", "litres: 80");
  assertEquals(page.texts("form"), []);
  clickAll(page, game, "Edit");
  set(page, game, " -2.5e1 ");
  clickAll(page, game, "leaks: false");
  page.do(() => page.find(".basalt-editor input").click());
  clickAll(page, game, "Resources", "Pack", "owner");
  set(page, game, markup);
  clickAll(page, game, "Why?");
  assertEquals(page.texts("b"), []);
  clickAll(page, game, "Map(1)", "gold");
  set(page, game, "9");
  clickAll(page, game, "Step", "Step", "Back", "Entities");
  assertEquals(page.texts("[role=alert]"), []);
  assertStringIncludes(page.text, "litres: -26, leaks: true");
  const { owner, coins } = game.world.resource(Pack);
  assertEquals([owner, coins.get("gold")], [markup, 9]);
});

Deno.test("text that is no number changes nothing, and the kept future stays", async () => {
  await using page = new Page();
  using game = start(page);
  clickAll(page, game, "Back", "Ada", "current");
  for (const text of ["", "abc", "1,5", "0x10", "NaN", "Infinity", "1e999", "3 4"]) {
    set(page, game, text);
    assertStringIncludes(page.find("[role=alert]").textContent, `Health.current: "${text}" is`);
  }
  set(page, game, "7");
  assertEquals([page.texts("[role=alert]"), game.timeline!.lastTick], [[], 20]);
  assertStringIncludes(page.text, "current: 7");
});

Deno.test("a plot replays the past once, and then reads the running game", async () => {
  await using page = new Page();
  using game = start(page, 300);
  const samples = spy(game, "sample");
  clickAll(page, game, "Ada", "litres", "Plot");
  settle(page);
  assertEquals(caption(page), ["0", "min -200, max 100", "300"]);
  assertEquals(samples.splice(0).length, 2);
  for (let frame = 0; frame < 5; frame++) {
    page.run(game, 1, 2 / 60);
    settle(page);
  }
  assertEquals([caption(page), samples], [["0", "min -210, max 100", "310"], []]);
  clickAll(page, game, "Pause");
  settle(page);
  assertEquals(samples.map(([, range]) => range), [{ from: 301, to: 309 }]);
});

Deno.test("a press on a plot seeks, and a new future or a load replaces what it showed", async () => {
  await using page = new Page();
  using game = start(page);
  clickAll(page, game, "Resources", "Score", "points", "Plot");
  game.send(new Scored(50));
  page.run(game, 20);
  settle(page);
  assertEquals(caption(page), ["0", "min 0, max 50", "40"]);
  const plot = define(page.find("svg"), { getBoundingClientRect: () => page.box });
  page.mouse(plot, "down", { clientX: 300 });
  settle(page);
  assertEquals([game.world.tick, page.find("line").getAttribute("x1")], [10, "100"]);
  set(page, game, "-4");
  page.click("Resume");
  page.run(game, 3, 5 / 60);
  assertEquals(caption(page), ["0", "min -4, max 0", "25"]);

  using other = start(page, 25);
  other.world.resource(Score).points = 8;
  page.mount(game, <Inspector open />);
  page.do(() => game.load(other.save()));
  settle(page);
  assertEquals(caption(page), ["25", "min 8, max 8", "25"]);
});

Deno.test("history can be turned on, and closing the inspector ends all of its work", async () => {
  await using page = new Page();
  using game = boot();
  page.mount(game, <Inspector open />);
  page.click("Keep history");
  page.run(game, 10);
  clickAll(page, game, "Resources", "Score", "points", "Plot");
  type(page, "[type=range]", 3);
  assert(page.waitingFrames > 0);
  page.click("Close");
  assertEquals([page.waitingFrames, page.root.innerHTML], [0, ""]);
});

Deno.test("the address opens the inspector", async () => {
  await using page = new Page();
  using game = boot();
  page.mount(game, <Inspector />);
  page.window.location.hash = "#inspector";
  page.fire(page.window, "hashchange");
  assertStringIncludes(page.text, "Tick 0");
});

Deno.test("a selected field follows its type by name into the game of a code edit", async () => {
  function version(): Game {
    const Water = columns("Water", { litres: "f64" });
    return boot((game) => game.register({ Water }).world.spawn([Water({ litres: 5 })]));
  }
  await using page = new Page();
  using before = version();
  using after = version();
  page.mount(before, <Inspector open />);
  clickAll(page, before, "Water", "litres");
  page.mount(after, <Inspector open />);
  clickAll(page, after, "Keep history", "Edit");
  set(page, after, "6");
  assertStringIncludes(page.text, "Water { litres: 6 }");
});

Deno.test("a recording says that an edited value ended it", async () => {
  await using page = new Page();
  using game = start(page);
  clickAll(page, game, "Record", "Step", "Ada", "current");
  set(page, game, "1");
  assertStringIncludes(page.text, "A seek or an edited value ended the recording.");
});

Deno.test("a plot and Why? outlast the entity", async () => {
  await using page = new Page();
  using game = boot(eachStep(function reap(world) {
    if (world.tick === 5) world.query(Health).each((entity) => void world.despawn(entity));
  }));
  game.world.spawn([new Name("Ada"), new Health(3)]);
  page.mount(game, <Inspector open />);
  clickAll(page, game, "Keep history", "Ada", "current", "Plot");
  page.run(game, 10);
  clickAll(page, game, "Why?");
  assertEquals(page.texts("output, .basalt-answer p"), [
    "Not present at this tick",
    "reap changed it at tick 5, from 3 to nothing",
  ]);
  assertEquals(page.find("path").getAttribute("d")!.match(/[ML]\d+/g)!.at(-1), "L160");
});
