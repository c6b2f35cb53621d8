/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Game, World } from "@basalt/core";
import { GameScope, GameStateBuilder, useGame, useWorld, WorldBuilder } from "@basalt/ui";
import { assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { render } from "preact";
import { boot, Health, Player, pointsOf, Score, Scored, showing, Status } from "./fixtures.ts";
import { Page } from "./page.ts";

Deno.test("useGame gives the nearest scope's game, and names the fix outside any", async () => {
  await using page = new Page();
  using outer = boot();
  using inner = boot();
  let found: Game | undefined;
  const Probe = () => void (found = useGame());
  page.mount(
    outer,
    <GameScope game={inner}>
      <Probe />
    </GameScope>,
  );
  assertStrictEquals(found, inner);
  assertThrows(() => render(<Probe />, page.add("div")), Error, "outside any GameScope");
});

Deno.test("select runs in each frame, and only a change renders, and only its own builder", async () => {
  await using page = new Page();
  using game = boot();
  const rendered: number[] = [];
  let selects = 0;
  let parentRenders = 0;
  const select = (world: World) => (selects++, pointsOf(world));
  function Hud() {
    parentRenders++;
    return <WorldBuilder select={select}>{showing(rendered)}</WorldBuilder>;
  }
  page.mount(game, <Hud />);
  page.run(game, 10);
  game.send(new Scored(5));
  page.run(game, 10);
  assertEquals([page.text, rendered, selects, parentRenders], ["5", [0, 5], 21, 1]);
  page.mount(game, undefined);
  page.run(game, 10);
  assertEquals(selects, 21);
});

Deno.test("each widget sees each change, in the frame and in the render that follows", async () => {
  await using page = new Page();
  using game = boot((game) => game.track(Player));
  // A new function in each render makes the hook select again.
  const Arrivals = () => <>{useWorld((world) => world.query().added(Player).count())};</>;
  game.world.spawn([Player]);
  page.mount(game, [<Arrivals key="one" />, <Arrivals key="other" />]);
  const texts = [page.text];
  for (const count of [2, 0, 3]) {
    game.world.spawnMany(count, () => [Player]);
    page.run(game, 1);
    texts.push(page.text);
  }
  assertEquals(texts, ["1;1;", "2;2;", "0;0;", "3;3;"]);
  assertEquals(game.world.query().added(Player).count(), 6);
});

/** A live value, and changes that are made to it in place. */
function live<T>(value: T, ...changes: ((value: T) => unknown)[]) {
  return { select: (): unknown => value, changes: changes.map((change) => () => change(value)) };
}

class Bag {
  #items = [1];
  add = (item: number) => this.#items.push(item);
  [Symbol.iterator] = () => this.#items.values();
}

const LIVE_VALUES = {
  "an array": live([1, 2], (a) => a.push(3), (a) => a.reverse(), (a) => a.pop(), (a) => a[0] = NaN),
  "a typed array": live(new Float64Array(2), (array) => array[1] = 1),
  "a set": live(new Set([1]), (set) => set.add(2), (set) => set.clear()),
  "a map": live(new Map([["a", 1]]), (map) => map.set("a", 2), (map) => map.set("b", 2)),
  "a plain object": live<Record<string, unknown>>(
    { a: 1 },
    (object) => object.a = [2],
    (object) => object.b = undefined,
    (object) => delete object.a,
  ),
  "an iterable": live(new Bag(), (bag) => bag.add(2)),
  "an instance": live(new Health(1), (health) => health.current++),
};

for (const [kind, { select, changes }] of Object.entries(LIVE_VALUES)) {
  Deno.test(`${kind} that is changed in place renders once for each change`, async () => {
    await using page = new Page();
    using game = boot();
    const rendered: unknown[] = [];
    page.mount(game, <WorldBuilder select={select}>{showing(rendered)}</WorldBuilder>);
    changes.forEach((change, index) => {
      page.run(game, 2);
      assertEquals(rendered.length, index + 1);
      change();
      page.run(game, 2);
      assertEquals(rendered.length, index + 2);
    });
  });
}

Deno.test("fresh values with the same contents do not render, one level deep", async () => {
  await using page = new Page();
  using game = boot();
  const selects: (() => unknown)[] = [
    () => [1, NaN],
    () => new Set([1]),
    () => new Map([[1, 2]]),
    () => ({ a: 1 }),
    () => [1, 2].values(),
    () => null,
    () => ({ nested: [] }),
  ];
  const rendered = selects.map((): unknown[] => []);
  page.mount(
    game,
    selects.map((select, at) => (
      <WorldBuilder key={at} select={select}>{showing(rendered[at])}</WorldBuilder>
    )),
  );
  page.run(game, 3);
  assertEquals(rendered.map(({ length }) => length), [1, 1, 1, 1, 1, 1, 4]);
  assertEquals(rendered[4], [[1, 2]]);
});

Deno.test("a query's live rows are noticed, and what was rendered stays as it was", async () => {
  await using page = new Page();
  using game = boot();
  const rendered: (readonly number[])[] = [];
  page.mount(
    game,
    <WorldBuilder select={(world) => world.query(Health).rows()}>{showing(rendered)}</WorldBuilder>,
  );
  const first = game.world.spawn([new Health(1)]);
  page.run(game, 2);
  game.world.spawn([new Health(1)]);
  game.world.despawn(first);
  page.run(game, 2);
  assertEquals(rendered, [[], [0], [1]]);
});

Deno.test("equals replaces the comparison, against the value that was last rendered", async () => {
  await using page = new Page();
  using game = boot();
  const rendered: number[][] = [];
  const list = [0];
  page.mount(
    game,
    <WorldBuilder select={() => list} equals={([a], [b]) => b - a < 3}>
      {showing(rendered)}
    </WorldBuilder>,
  );
  for (; list[0] < 8; list[0]++) page.run(game);
  assertEquals(rendered, [[0], [3], [6]]);
});

Deno.test("every polls on wall time, through a pause, and at once after a jump", async () => {
  await using page = new Page();
  using game = boot();
  let selects = 0;
  const Heavy = () => useWorld((world) => (selects++, pointsOf(world)), { every: 0.5 });
  page.mount(game, <Heavy />);
  game.pause();
  game.world.resource(Score).points = 7;
  page.run(game, 29);
  assertEquals([page.text, selects], ["0", 1]);
  page.run(game);
  assertEquals([page.text, selects], ["7", 2]);
  page.run(game, 60);
  assertEquals(selects, 4);
  page.do(() => game.restart());
  assertEquals([page.text, selects], ["0", 5]);
});

Deno.test("a widget follows new props and another game with no frame between", async () => {
  await using page = new Page();
  using first = boot();
  using second = boot();
  const Points = ({ bonus }: { bonus: number }) => useWorld((world) => pointsOf(world) + bonus);
  second.world.resource(Score).points = 100;
  page.mount(first, <Points bonus={1} />);
  page.mount(first, <Points bonus={2} />);
  assertEquals(page.text, "2");
  page.mount(second, <Points bonus={2} />);
  assertEquals(page.text, "102");
  second.send(new Scored(10));
  page.run(second);
  assertEquals(page.text, "112");
});

Deno.test("a child whose select fails is harmless when its parent drops it in that frame", async () => {
  await using page = new Page();
  using game = boot();
  const entity = game.world.spawn([new Health(3)]);
  const Bar = () => useWorld((world) => world.get(entity, Health).current);
  page.mount(
    game,
    <WorldBuilder select={(world) => world.isAlive(entity)}>
      {(alive) => alive ? <Bar /> : "gone"}
    </WorldBuilder>,
  );
  game.world.despawn(entity);
  page.run(game);
  assertEquals(page.text, "gone");
});

Deno.test("GameStateBuilder renders once for each state", async () => {
  await using page = new Page();
  using game = boot();
  const rendered: string[] = [];
  page.mount(
    game,
    <GameStateBuilder of={Status}>{({ name }) => showing(rendered)(name)}</GameStateBuilder>,
  );
  page.run(game, 3);
  game.world.setState(Status.lost);
  page.run(game, 3);
  page.do(() => game.restart());
  assertEquals(rendered, ["playing", "lost", "playing"]);
});

Deno.test("a pulse runs from 1 to 0 on wall time when its trigger fires, and then rests", async () => {
  await using page = new Page();
  using game = boot();
  const levels: number[] = [];
  const score = game.world.resource(Score);
  page.mount(
    game,
    <WorldBuilder select={pointsOf} pulse={{ duration: 1, trigger: (was, is) => is < was }}>
      {(_, pulse) => levels.push(pulse)}
    </WorldBuilder>,
  );
  game.pause();
  score.points = 5;
  page.run(game, 3, 0.25);
  assertEquals(levels.splice(0), [0, 0]);
  score.points = 4;
  page.run(game, 2, 0.25);
  score.points = 3;
  page.run(game, 9, 0.25);
  assertEquals(levels, [1, 0.75, 1, 0.75, 0.5, 0.25, 0]);
});

Deno.test("misused builders say what is wrong", async () => {
  await using page = new Page();
  using game = boot();
  const cases: [props: object, message: string][] = [
    [{ select: 3 }, "select must be a function"],
    [{ equals: true }, "equals must be a function"],
    [{ every: -1 }, "every must be a finite number"],
    [{ evry: 1 }, 'there is no option "evry"'],
    [{ pulse: { duration: 0 } }, "duration must be a finite number above 0"],
    [{ children: "text" }, "its child must be a function"],
  ];
  for (const [props, message] of cases) {
    const widget = <WorldBuilder {...{ select: pointsOf, children: String, ...props }} />;
    assertThrows(
      () => render(<GameScope game={game}>{widget}</GameScope>, page.add("p")),
      Error,
      message,
    );
  }
});
