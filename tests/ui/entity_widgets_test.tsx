/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type Entity, NO_ENTITY } from "@basalt/core";
import { Transform, View } from "@basalt/scene";
import { EntityBuilder, EntityLabel, useEntity, WorldEventListener } from "@basalt/ui";
import { assertEquals, assertThrows } from "@std/assert";
import { boot, eachStep, Health, installCamera, Player, Scored, showing } from "./fixtures.ts";
import { Page } from "./page.ts";

const HEALTH = { component: Health, select: (health: Health) => health.current };

Deno.test("an EntityBuilder shows absent while its component or its entity is gone", async () => {
  await using page = new Page();
  using game = boot();
  const { world } = game;
  const entity = world.spawn([new Health(3)]);
  const rendered: number[] = [];
  page.mount(
    game,
    <EntityBuilder entity={entity} {...HEALTH} absent="gone">{showing(rendered)}</EntityBuilder>,
  );
  const texts = [
    () => world.get(entity, Health).current--,
    () => world.remove(entity, Health),
    () => world.add(entity, new Health(9)),
    () => world.despawn(entity),
    // It takes the same slot.
    () => world.spawn([new Health(5)]),
  ].map((change) => {
    change();
    page.run(game, 3);
    return page.text;
  });
  assertEquals(texts, ["2", "gone", "9", "gone", "gone"]);
  assertEquals(rendered, [3, 2, 9]);
});

Deno.test("matching picks up a respawn, and neither equals nor a pulse sees the gap", async () => {
  await using page = new Page();
  using game = boot();
  const { world } = game;
  const rendered: string[] = [];
  const compared = new Set<unknown>();
  const equals = (a: number, b: number) => (compared.add(a).add(b), a === b);
  world.spawn([new Health(99)]);
  const first = world.spawn([Player, new Health(3)]);
  page.mount(
    game,
    <EntityBuilder matching={[Player, Health]} {...HEALTH} equals={equals} pulse={{}} absent="dead">
      {(health, pulse) => showing(rendered)(`${health} ${pulse}`)}
    </EntityBuilder>,
  );
  world.despawn(first);
  page.run(game, 2);
  assertEquals(page.text, "dead");
  const second = world.spawn([Player, new Health(10)]);
  page.run(game, 2);
  world.get(second, Health).current--;
  page.run(game);
  assertEquals(rendered, ["3 0", "10 0", "9 1"]);
  assertEquals(compared, new Set([10, 9]));
});

Deno.test("useEntity reads columns, and tells an absent entity from an undefined value", async () => {
  await using page = new Page();
  using game = boot();
  const entity = game.world.spawn([Transform({ x: 2 })]);
  function Place({ of }: { of: Entity | undefined }) {
    const select = ({ x }: { x: number }) => x > 0 ? x : undefined;
    return String(useEntity({ entity: of, component: Transform, select, absent: "nowhere" }));
  }
  page.mount(
    game,
    [entity, undefined, NO_ENTITY].map((of) => (
      <p key={of}>
        <Place of={of} />
      </p>
    )),
  );
  assertEquals(page.texts("p"), ["2", "nowhere", "nowhere"]);
  game.world.get(entity, Transform).x = 0;
  page.run(game);
  assertEquals(page.texts("p")[0], "undefined");
});

Deno.test("a polled widget that is given another entity shows it at once", async () => {
  await using page = new Page();
  using game = boot();
  for (const current of [1, 2]) {
    const entity = game.world.spawn([new Health(current)]);
    page.mount(game, <EntityBuilder entity={entity} {...HEALTH} every={5}>{String}</EntityBuilder>);
    assertEquals(page.text, String(current));
  }
});

Deno.test("an entity widget needs exactly one target", async () => {
  await using page = new Page();
  using game = boot();
  const widget = <EntityBuilder {...HEALTH}>{String}</EntityBuilder>;
  assertThrows(() => page.mount(game, widget), TypeError, "give either entity or matching");
});

Deno.test("a listener hears each event once, in order, however many steps a frame runs", async () => {
  await using page = new Page();
  using game = boot(eachStep((world) => {
    world.emit(new Scored(world.tick));
    world.emit(new Health(0));
  }));
  const heard: number[] = [];
  let renders = 0;
  const Child = () => `child ${++renders}`;
  page.mount(
    game,
    <WorldEventListener type={Scored} onEvent={({ points }) => heard.push(points)}>
      <Child />
    </WorldEventListener>,
  );
  page.run(game, 1, 10 / 60);
  game.send(new Scored(-1));
  page.run(game, 4, 1 / 240);
  assertEquals(page.text, "child 1");
  page.mount(game, undefined);
  page.run(game);
  assertEquals(heard, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, -1, 11]);
});

Deno.test("a label follows its entity without rendering, and hides when that is out of view or gone", async () => {
  await using page = new Page();
  using game = boot(installCamera);
  const { world } = game;
  const entity = world.spawn([Player, Transform]);
  let renders = 0;
  const Text = () => `text ${++renders}`;
  page.mount(
    game,
    <EntityLabel matching={[Player]} offset={[0, 2.5, 0]}>
      <Text />
    </EntityLabel>,
  );
  const { style } = page.find("div");
  const place = () => style.display === "none" ? "hidden" : `${style.left} ${style.top}`;
  assertEquals(place(), "50% 25%");
  const places = [
    () => world.get(entity, Transform).x = 2.5,
    () => world.insert(new View({ aspect: 2 })),
    () => world.get(entity, Transform).x = 11,
    () => world.get(entity, Transform).x = 0,
    () => world.despawn(entity),
    () => world.spawn([Player, Transform({ y: -5 })]),
  ].map((change) => {
    change();
    page.run(game);
    return place();
  });
  assertEquals(places, ["75% 25%", "62.5% 25%", "hidden", "50% 25%", "hidden", "50% 75%"]);
  assertEquals(page.text, "text 1");
});

Deno.test("a label is hidden behind the camera, and where there is none", async () => {
  await using page = new Page();
  using withCamera = boot(installCamera);
  using withoutCamera = boot();
  for (const game of [withCamera, withoutCamera]) {
    page.mount(game, <EntityLabel entity={game.world.spawn([Transform({ z: 20 })])} />);
    assertEquals(page.find("div").style.display, "none");
  }
});
