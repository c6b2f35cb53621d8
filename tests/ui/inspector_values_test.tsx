/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { columns, type Entity, type Game, Name, relation } from "@basalt/core";
import { Inspector } from "@basalt/ui";
import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { boot } from "./fixtures.ts";
import { Page } from "./page.ts";

class Box {
  constructor(public content: unknown) {}
}

const SELECTED = ".basalt-list > [aria-pressed=true]";

/** Opens the inspector on a resource that holds a value. */
function show(page: Page, game: Game, content: unknown): void {
  game.world.insert(new Box(content));
  page.mount(game, <Inspector open />);
  page.click("Resources");
  page.click("Box");
}

function openAll(page: Page): void {
  while (page.texts("[aria-expanded=false]").length > 0) {
    page.do(() => page.find("[aria-expanded=false]").click());
  }
}

Deno.test("nested values open to any depth, and follow changes in place", async () => {
  await using page = new Page();
  using game = boot();
  const knot = { tied: new Date(0) };
  const items = new Map<string, unknown>([["rope", [new Set([knot])]]]);
  show(page, game, items);
  assertEquals(page.texts("pre"), ["{ content: Map(1) }"]);
  openAll(page);
  assertStringIncludes(page.text, '"rope" => Array(1){ 0: Set(1)');
  assertStringIncludes(page.text, "tied: 1970-01-01T00:00:00.000Z");
  knot.tied.setUTCFullYear(1999);
  items.set("coins", 3n);
  page.run(game);
  for (const part of ["Map(2)", "tied: 1999-01-01", '"coins" => 3n']) {
    assertStringIncludes(page.text, part);
  }
});

Deno.test("a long list opens a range at a time, and a long string in pieces", async () => {
  await using page = new Page();
  using game = boot();
  const heights = Float32Array.from({ length: 25_000 }, (_, index) => index / 2);
  show(page, game, [heights, `${"x".repeat(1500)}end`]);
  for (const label of ["Array(2)", "Float32Array", "20000 to 24999", "24900 to 24999"]) {
    page.click(label);
  }
  assertStringIncludes(page.text, "24999: 12499.5");
  assertFalse(page.text.includes("24899: "));
  assertFalse(page.text.includes("xend"));
  page.click("(1503 characters)");
  assertStringIncludes(page.text, "xend");
});

Deno.test("looking runs no getter, uses up no iterator, and survives any value", async () => {
  await using page = new Page();
  using game = boot();
  const revoked = Proxy.revocable({}, {});
  revoked.revoke();
  let reads = 0;
  const content = {
    get counted(): number {
      return ++reads;
    },
    iterator: [1, 2].values(),
    invalid: new Date(NaN),
    bare: Object.create(null),
    symbol: Symbol("mark"),
    revoked: revoked.proxy,
    self: {},
  };
  content.self = content;
  show(page, game, content);
  openAll(page);
  page.run(game);
  for (const part of ["Invalid Date", "Symbol(mark)", "revoked: (unreadable", "(circular)"]) {
    assertStringIncludes(page.text, part);
  }
  assertEquals([reads, [...content.iterator], page.errors], [0, [1, 2], []]);
});

Deno.test("a handle in a resource is a link to its entity, until that is despawned", async () => {
  await using page = new Page();
  using game = boot();
  const ada = game.world.spawn([new Name("Ada")]);
  show(page, game, ada);
  page.do(() => page.find("[role=link]").click());
  assertEquals(page.texts("h3"), ['entity 0v1 "Ada"']);
  game.world.despawn(ada);
  page.click("Resources");
  page.click("Box");
  assertStringIncludes(page.text, "despawned");
  assertEquals(page.texts("[role=link]"), []);
});

Deno.test("an entity's parent, children and entity fields are links", async () => {
  const Chase = columns("Chase", { target: "entity", last: "entity" });
  await using page = new Page();
  using game = boot();
  const { world } = game;
  const target = world.spawn([new Name("fox")]);
  const parent = world.spawn([new Name("pack")]);
  const hound = world.spawn([new Name("hound"), Chase({ target })], { parent });
  world.spawn([new Name("collar")], { parent: hound });
  page.mount(game, <Inspector open />);
  page.click("hound");
  const linked = page.texts("[role=link]").map((label) => label.split('"')[1]);
  assertEquals(linked, ["pack", "collar", "fox"]);
});

Deno.test("the selection stays listed through a search, another tab and closing", async () => {
  await using page = new Page();
  using game = boot();
  const rocks: Entity[] = game.world.spawnMany(150, (index) => [new Name(`rock-${index}`)]);
  show(page, game, rocks[140]);
  page.do(() => page.find("[role=link]").click());
  const changes = [
    () => page.fire(Object.assign(page.find("[type=search]"), { value: "none" }), "input"),
    () => ["Events", "Entities"].forEach((tab) => page.click(tab)),
    () => ["Backquote", "Backquote"].forEach((key) => page.keyDown(key)),
  ];
  for (const change of changes) {
    change();
    assertStringIncludes(page.find(SELECTED).textContent, "rock-140");
    assertStringIncludes(page.find("h3").textContent, "rock-140");
  }
  page.click("rock-140");
  assertEquals(page.texts(`${SELECTED}, h3`), []);
});

Deno.test("relations are links in both directions, which follow the world", async () => {
  await using page = new Page();
  using game = boot();
  const { world } = game;
  const Targets = relation("Targets", { exclusive: true });
  const creep = world.spawn([new Name("creep")]);
  const tower = world.spawn([new Name("tower"), Targets(creep)]);
  page.mount(game, <Inspector open />);
  page.click('1v1 "tower" Targets');
  assertEquals(page.texts(".basalt-details > :not(h3)"), ['Targets → entity 0v1 "creep"']);
  page.click('entity 0v1 "creep"');
  assertEquals(page.texts(".basalt-details > *"), [
    'entity 0v1 "creep"',
    'Targets ← entity 1v1 "tower"',
  ]);
  world.despawn(tower);
  world.spawnMany(11, () => [Targets(creep)]);
  page.run(game);
  assertEquals(page.texts(".basalt-details > p"), ["Targets ← Array(11)"]);
  openAll(page);
  assertEquals(page.texts(".basalt-details [role=link]").length, 11);
});
