import { assertEquals, assertFalse } from "@std/assert";
import { assertRefused, boot, testRefusals, wrong } from "../../fixtures_test.ts";
import {
  actions,
  columns,
  type ComponentType,
  every,
  type Feature,
  Game,
  type Part,
  prefab,
  Schedules,
  states,
  type SystemOptions,
  tag,
  type TypeOptions,
  type World,
} from "../../mod.ts";

type Types = Record<string, ComponentType | TypeOptions>;

function saveOf(types: Types, ...parts: Part[]): Uint8Array {
  const game = boot((game) => game.register(types));
  game.world.spawn(parts);
  return game.save();
}

function loaded(save: Uint8Array, types: Types, feature: Feature = () => {}): World {
  const game = Game.boot({ features: [(game) => game.register(types), feature] });
  game.load(save);
  return game.world;
}

class OldHero {
  name = "Ada";
  coins = 3;
}
const heroSave = () => saveOf({ Hero: OldHero }, new OldHero());

Deno.test("added fields take their defaults, fresh for each instance", () => {
  class Hero extends OldHero {
    override coins = 0;
    bag: string[] = [];
  }
  const game = boot((game) => game.register({ Hero: OldHero }));
  const [a, b] = game.world.spawnMany(2, () => [new OldHero()]);
  const world = loaded(game.save(), { Hero });
  world.get(a, Hero).bag.push("rope");
  assertEquals({ ...world.get(b, Hero) }, { name: "Ada", coins: 3, bag: [] });
});

Deno.test("a class that needs arguments gives its defaults by a function", () => {
  class Hero {
    constructor(name: string, readonly initial = name[0]) {}
  }
  const world = loaded(heroSave(), { Hero: { type: Hero, defaults: () => ({ initial: "?" }) } });
  assertEquals(world.single(Hero).initial, "?");
});

Deno.test("a field that an instance had deleted does not come back", () => {
  const hero: Partial<OldHero> = new OldHero();
  delete hero.coins;
  assertFalse(
    "coins" in loaded(saveOf({ Hero: OldHero }, hero), { Hero: OldHero }).single(OldHero),
  );
});

Deno.test("a migration gets the old fields and their version", () => {
  class Hero {
    cents = 0;
    level = 1;
  }
  const migrate = ({ coins }: OldHero, version: number) => ({ cents: 100 * coins + version });
  assertEquals({
    ...loaded(heroSave(), { Hero: { type: Hero, version: 3, migrate } }).single(Hero),
  }, { cents: 301, level: 1 });
});

Deno.test("columns gain fields, change kind and order, and migrate", () => {
  const Old = columns("Fuel", { litres: "u8", full: "bool" });
  const save = saveOf({}, Old({ litres: 7, full: true }));
  const Wider = columns("Fuel", { grade: "u8", full: "bool", litres: "f64" }, {
    defaults: { grade: 95 },
  });
  let world = loaded(save, { Wider });
  assertEquals(world.copy(world.query().single(), Wider), { grade: 95, full: true, litres: 7 });

  const Metric = columns("Fuel", { ml: "u32" });
  const migrate = ({ litres }: { litres: number }) => ({ ml: litres * 1000 });
  world = loaded(save, { Metric: { type: Metric, version: 2, migrate } });
  assertEquals(world.single(Metric).ml, 7000);
  assertRefused(
    () => loaded(save, { Metric }),
    'its Fuel has a field "litres" that this game\'s lacks',
  );
});

Deno.test("a column type that the game has not used yet gets its data on first use", () => {
  const Mine = columns("Depth", { metres: "f64" });
  const save = saveOf({}, Mine({ metres: 4 }));
  const Namesake = columns("Depth", { metres: "f64" });
  assertEquals(loaded(save, {}).single(Mine).metres, 4);
  assertEquals(loaded(save, {}).single(Namesake).metres, 4);
});

Deno.test("a prefab's entities gain its new members", () => {
  const Hull = columns("Hull", { plates: "u8" });
  const Sail = columns("Sail", { area: "f32" });
  const save = saveOf({}, prefab("Ship", Hull)({ plates: 2 }));
  const Ship = prefab("Ship", Hull, Sail({ area: 30 }));
  const world = loaded(save, { Ship });
  assertEquals(world.copy(world.query(Ship).single(), Ship), { plates: 2, area: 30 });
});

Deno.test("added resources and states are as boot leaves them, and a removed resource stays removed", () => {
  class Weather {
    rain = 0;
  }
  const Tide = states("Tide", ["low", "high"]);
  const game = boot((game) =>
    game.register({ Weather }).addState(Tide.low).world.insert(new Weather()).rain = 2
  );
  game.world.resource(Weather).rain = 9;
  game.world.setState(Tide.high);
  game.step();
  game.load(Game.boot().save());
  assertEquals([game.world.resource(Weather).rain, game.world.state(Tide).name], [2, "low"]);
  game.world.removeResource(Weather);
  const save = game.save();
  game.restart();
  game.load(save);
  assertFalse(game.world.hasResource(Weather));
});

Deno.test("input follows its action's name", () => {
  const game = Game.boot();
  const fresh = Game.boot();
  game.world.axes(actions("Action", ["gone", "moveX"])).setValue("moveX", 0.5);
  fresh.load(game.save());
  fresh.step();
  assertEquals(fresh.world.axes(actions("Action", ["moveX", "added"])).value("moveX"), 0.5);
});

Deno.test("a system's timer follows its name past a new neighbour, and its place when renamed", () => {
  const ticks: string[] = [];
  const withSystems = (...names: string[]) =>
    boot((game) => {
      for (const name of names) {
        game.addSystem(Schedules.fixedUpdate, (world) => ticks.push(`${name}@${world.tick}`), {
          name,
          runIf: every(1),
        });
      }
    });
  const old = withSystems("pay");
  old.step(45);
  for (const game of [withSystems("tax", "pay"), withSystems("p")]) {
    game.load(old.save());
    game.step(60);
  }
  assertEquals(ticks, ["pay@60", "tax@105", "p@60"]);
});

Deno.test("unnamed systems keep their timers past presentation, and are refused when in doubt", () => {
  const ticks: number[] = [];
  const gameWith = (...before: SystemOptions[]) =>
    boot((game) => {
      for (const options of before) game.addSystem(Schedules.fixedUpdate, () => {}, options);
      game.addSystem(Schedules.fixedUpdate, (world) => ticks.push(world.tick), { runIf: every(1) });
    });
  const server = gameWith();
  const client = gameWith({ transient: true }, { name: "added" });
  server.step(45);
  client.load(server.save());
  client.step(20);
  assertEquals(ticks, [60]);
  assertRefused(() => gameWith({}).load(server.save()), "has several that could be it");
});

Deno.test("an added resource does not point at what startup spawned", () => {
  class Boss {
    entity = 0;
  }
  const world = loaded(saveOf({}), { Boss }, (game) => {
    game.world.insert(new Boss());
    game.addSystem(Schedules.startup, (world) => world.resource(Boss).entity = world.spawn());
  });
  assertEquals(world.resource(Boss).entity, 0);
});

Deno.test("a transient class or tag of an old name drops what was saved under it", () => {
  const save = saveOf({ Hero: OldHero }, new OldHero(), columns("Retired", { age: "u8" }));
  const world = loaded(save, {
    Hero: { type: class {}, transient: true },
    Retired: tag("Retired", { transient: true }),
  });
  assertEquals(world.describe(world.query().single()), "entity 0v1");
});

testRefusals({
  "a field that was renamed with no migration": [
    () =>
      loaded(heroSave(), {
        Hero: class {
          name = "";
          gold = 0;
        },
      }),
    'its Hero has the field "coins", where this game\'s has "gold"',
  ],
  "an added field that only an argument sets": [
    () =>
      loaded(heroSave(), {
        Hero: class extends OldHero {
          pet?: string;
          constructor(readonly level: number) {
            super();
          }
        },
      }),
    'its Hero lacks the field "level", which has no default',
  ],
  "a column migration that gives undefined": [() => {
    const Tank = columns("Tank", { ml: "u32" });
    loaded(saveOf({}, Tank), {
      Tank: { type: Tank, version: 2, migrate: () => ({ ml: undefined }) },
    });
  }, "ml must be a whole number"],
  "a save with an unknown class": [
    () => loaded(heroSave(), {}),
    'it has the class "Hero", which this game has not registered',
  ],
  "a newer version of a type": [
    () => loaded(saveOf({ Hero: { type: OldHero, version: 2 } }, new OldHero()), { Hero: OldHero }),
    "its Hero is of version 2, newer than this game's 1",
  ],
  "an older version with no migration": [
    () => loaded(heroSave(), { Hero: { type: OldHero, version: 2 } }),
    "has no migrate function",
  ],
  "a migration that returns nothing": [
    () => loaded(heroSave(), { Hero: { type: OldHero, version: 2, migrate: () => {} } }),
    "must return the new fields",
  ],
  "a migration with no version": [
    () => saveOf({ Hero: { type: OldHero, migrate: (saved) => saved } }),
    "migrate would never run",
  ],
  "half a codec": [
    () => saveOf({ Hero: { type: OldHero, codec: wrong({ encode: () => 0 }) } }),
    "codec.decode must be a function",
  ],
});
