import {
  type Entity,
  Game,
  type GameBuilder,
  NO_ENTITY,
  relation,
  rowOf,
  Schedules,
  type Vec3,
} from "@basalt/core";
import { assert, assertEquals, assertThrows } from "@std/assert";
import {
  installSpatialIndex,
  SpatialIndex,
  Transform,
  worldPoseOf,
  WorldTransform,
} from "../mod.ts";
import { bootTestBed, everyone, Hidden, ORIGIN, Player, Zombie } from "./fixtures_test.ts";

Deno.test("within gives the entities in a sphere, including its surface, in row order", () => {
  using bed = bootTestBed();
  const places: Vec3[] = [[0, 0, 5], [4, 4, 0], [1, 0, 0], [0, -5.001, 0], [3, -4, 0]];
  const [top, , near, , edge] = places.map(([x, y, z]) =>
    bed.world.spawn([Transform({ x, y, z })])
  );
  bed.world.spawn([Zombie]);
  bed.step((_, index) => {
    assertEquals(index.within(ORIGIN, 5), [top, near, edge]);
    assertEquals(index.within([1, 0, 0], 0), [near]);
    assertEquals(index.within([90, 0, 0], 5), []);
  });
});

Deno.test("nearest breaks a tie by row, and respects its radius", () => {
  using bed = bootTestBed();
  const [far, first, second] = [9, 2, -2].map((x) => bed.world.spawn([Transform({ x })]));
  bed.step((_, index) => {
    assertEquals(index.nearest(ORIGIN, 30), first);
    assertEquals(index.nearest(ORIGIN, 2, { exclude: first }), second);
    assertEquals(index.nearest(ORIGIN, Infinity, { exclude: [first, second, NO_ENTITY] }), far);
    assertEquals(index.nearest(ORIGIN, 1.999), undefined);
  });
});

Deno.test("withinBox includes its faces, and may be flat or unbounded", () => {
  using bed = bootTestBed();
  const [low, high] = [0, 900].map((y) => bed.world.spawn([Transform({ x: 2, y, z: -2 })]));
  bed.step((_, index) => {
    assertEquals(index.withinBox([-2, 0, -2], [2, 0, 2]), [low]);
    assertEquals(index.withinBox([-2, -Infinity, -2], [2, Infinity, 2]), [low, high]);
    assertEquals(index.withinBox([-2, -Infinity, -2], [1.9, Infinity, 2]), []);
  });
});

Deno.test("filters combine, and take tags, columns and classes", () => {
  class Armour {}
  using bed = bootTestBed();
  const bundles = [[Zombie], [Zombie, Hidden], [Zombie, new Armour()], [Player]];
  const [plain, hidden, armoured, player] = bundles.map((parts) =>
    bed.world.spawn([Transform, parts])
  );
  bed.step((_, index) => {
    assertEquals(index.within(ORIGIN, 1, { having: [Zombie] }), [plain, hidden, armoured]);
    assertEquals(index.within(ORIGIN, 1, { having: [Zombie, Armour, Transform] }), [armoured]);
    assertEquals(index.within(ORIGIN, 1, { without: [Hidden, Armour] }), [plain, player]);
    const filter = { having: [Zombie], without: [Hidden], exclude: plain };
    assertEquals(index.withinBox(ORIGIN, ORIGIN, filter), [armoured]);
    assertEquals(index.nearest(ORIGIN, 1, filter), armoured);
    assertEquals(index.within(ORIGIN, 1, { having: [], without: undefined }).length, 4);
  });
});

Deno.test("a filter takes a relation", () => {
  const Targets = relation("Targets", { exclusive: true });
  using bed = bootTestBed();
  const creep = bed.world.spawn([Transform]);
  const tower = bed.world.spawn([Transform, Targets(creep)]);
  const aiming = () => bed.index.within(ORIGIN, 1, { having: [Targets] });
  bed.step(
    () => assertEquals(aiming(), [tower]),
    (world) => world.despawn(creep),
    () => assertEquals(aiming(), []),
  );
});

Deno.test("an onRemove observer does not find the entities that are being despawned", () => {
  const seen: Entity[][] = [];
  using bed = bootTestBed((game) =>
    game.observe(Zombie, { onRemove: () => seen.push(everyone(bed.index)) })
  );
  const bystander = bed.world.spawn([Transform]);
  const [first, second] = bed.world.spawnMany(2, () => [Zombie, Transform]);
  bed.world.spawn([Zombie, Transform], { parent: first });
  bed.world.spawn([Zombie, Transform], { parent: second });
  bed.world.despawn(first);
  bed.step((world) => world.despawn(second));
  assertEquals(seen.map((found) => found.length), [3, 3, 1, 1]);
  assertEquals(seen[3], [bystander]);
});

Deno.test("a point may be an array, a typed array, a view or a pose", () => {
  using bed = bootTestBed();
  const { world, index } = bed;
  world.spawn([Transform]);
  const chest = world.spawn([Transform({ x: 1, y: 2, z: 3 })]);
  const objects = [world.get(chest, Transform), worldPoseOf(world, chest), { x: 1, y: 2, z: 3 }];
  for (const point of [[1, 2, 3] as const, Float32Array.of(1, 2, 3), ...objects]) {
    assertEquals(index.within(point, 0), [chest]);
    assertEquals(index.nearest(point, 9), chest);
    assertEquals(index.withinBox(point, point), [chest]);
  }
  world.query(Transform).each((entity, at) => assertEquals(index.nearest(at, 9), entity));
});

Deno.test("a result is the caller's, so it can ask again while it loops", () => {
  using bed = bootTestBed();
  const row = bed.world.spawnMany(4, (x) => [Transform({ x })]);
  bed.step((world, index) => {
    const counts = everyone(index).map((each) =>
      index.within(world.get(each, Transform), 1).length
    );
    assertEquals(counts, [2, 3, 3, 2]);
    everyone(index).length = 0;
    assertEquals(everyone(index), row);
  });
});

Deno.test("a child is found at its world position, with no WorldTransform", () => {
  using bed = bootTestBed();
  const { world } = bed;
  const turret = world.spawn([Transform({ z: -1 })]);
  const tank = world.spawn([Transform.from({ x: 100, yaw: Math.PI / 2, scale: 2 })]);
  const mount = world.spawn([], { parent: tank });
  world.setParent(turret, mount);
  const check = () => {
    assertEquals(bed.index.within([98, 0, 0], 1e-9), [turret]);
    assertEquals(bed.index.within(ORIGIN, 50), []);
  };
  check();
  bed.step(check);
});

Deno.test("a chain of 20,000 children is composed once, without recursion", () => {
  using bed = bootTestBed();
  let last: Entity | undefined;
  for (let link = 0; link < 20_000; link++) {
    last = bed.world.spawn([Transform({ x: 1 })], { parent: last });
  }
  bed.step((_, index) => assertEquals(index.nearest([30_000, 0, 0], Infinity), last));
});

Deno.test("an entity whose position is not finite is never found, nor are its children", () => {
  using bed = bootTestBed();
  const { world } = bed;
  const lost = [{ x: NaN }, { y: Infinity }, { z: -Infinity }].map((at) =>
    world.spawn([Transform(at)])
  );
  world.spawn([Transform], { parent: lost[0] });
  const found = world.spawn([Transform({ x: 1e300 })]);
  const check = () => {
    assertEquals(everyone(bed.index), [found]);
    assertEquals(bed.index.nearest(ORIGIN, Infinity), found);
    const all = bed.index.withinBox([-Infinity, -Infinity, -Infinity], [
      Infinity,
      Infinity,
      Infinity,
    ]);
    assertEquals(all, [found]);
  };
  check();
  bed.step(check);
});

Deno.test("transient entities are never found", () => {
  using bed = bootTestBed();
  const solid = bed.world.spawn([Transform]);
  bed.world.spawn([Transform], { transient: true, parent: solid });
  assertEquals(everyone(bed.index), [solid]);
});

Deno.test("rules never find a despawned entity, nor the one that took its row", () => {
  // With few zombies the index searches a list of their own, and with many the list of everyone.
  for (const others of [0, 20]) {
    using bed = bootTestBed();
    const [victim, stripped, stays] = bed.world.spawnMany(3, (x) => [Zombie, Transform({ x })]);
    bed.world.spawnMany(others, () => [Transform]);
    const zombies = () => bed.index.within(ORIGIN, 9, { having: [Zombie] });
    let heir = NO_ENTITY;
    bed.step(
      (world, index) => {
        assertEquals(zombies(), [victim, stripped, stays]);
        world.despawn(victim);
        assertEquals(zombies(), [stripped, stays]);
        assertEquals(index.nearest(ORIGIN, 9, { having: [Zombie] }), stripped);
        world.remove(stripped, Transform);
      },
      (world) => heir = world.spawn([Zombie, Transform]),
      () => assertEquals(zombies(), [stays]),
    );
    assertEquals(rowOf(heir), rowOf(victim));
    bed.step(() => assertEquals(zombies(), [heir, stays]));
  }
});

Deno.test("in a pile of 20,000, each finds its nearest without testing the others", () => {
  using bed = bootTestBed();
  const pile = bed.world.spawnMany(20_000, () => [Transform({ x: 5e8, y: -3 })]);
  bed.step((world, index) => {
    world.query(Transform).each((entity, at) => {
      assert(index.nearest(at, 1, { exclude: entity }) === pile[entity === pile[0] ? 1 : 0]);
    });
    assertEquals(index.within([5e8, -3, 0], 0), pile);
  });
});

Deno.test("a distance that rounds to the radius, or to 0, counts as that wherever the query runs", () => {
  using bed = bootTestBed();
  const close = [1e-200, -1e-200].map((x) => bed.world.spawn([Transform({ x, z: 2 })]));
  const edge = bed.world.spawn([Transform({ x: 1e-17, z: 5 })]);
  bed.world.spawnMany(100, (z) => [Transform({ x: z % 2 === 0 ? 9 : -9, z })]);
  function check(): void {
    // Enough times for the index to build its grids.
    for (let time = 0; time < 20; time++) {
      assertEquals(bed.index.within([-1, 0, 5], 1), [edge]);
      assertEquals(bed.index.within([0, 0, 2], 0), close);
      assertEquals(bed.index.nearest([0, 0, 2], 1), close[0]);
    }
  }
  check();
  bed.step(check);
});

Deno.test("bad arguments are refused by name", () => {
  using bed = bootTestBed();
  const { index } = bed;
  const wrong = <T>(value: unknown) => value as T;
  const cases: [() => unknown, string][] = [
    [
      () => index.within(ORIGIN, -1),
      "within a radius: radius must be a number, 0 or more, but is -1",
    ],
    [() => index.within(ORIGIN, NaN), "radius must be"],
    [() => index.nearest(ORIGIN, wrong({ having: [Zombie] })), "nearest entity: radius must be"],
    [
      () => index.within(wrong([1, 2]), 1),
      "center must be [x, y, z], or an object with x, y and z",
    ],
    [() => index.within(wrong(bed.world.spawn([Transform])), 1), "center must be [x, y, z]"],
    [() => index.within(wrong(null), 1), "center must be"],
    [() => index.within(wrong({ x: 1, z: 2 }), 1), "center's y must be a number, but is undefined"],
    [() => index.within([0, 0, NaN], 1), "center's z must be a number, but is NaN"],
    [() => index.nearest([Infinity, 0, 0], 1), "center's x must be finite"],
    [() => index.withinBox([0, 2, 0], [1, 1, 1]), "max's y must be at least min's y, 2, but is 1"],
    [() => index.withinBox([NaN, 0, 0], ORIGIN), "min's x must be a number"],
    [() => index.within(ORIGIN, 1, wrong({ with: [Zombie] })), 'there is no option "with"'],
    [() => index.within(ORIGIN, 1, wrong([Zombie])), "the filter must be like { having: [...] }"],
    [() => index.within(ORIGIN, 1, wrong({ without: ["Zombie"] })), "as a component type"],
    [() => Game.boot().world.resource(SpatialIndex), "Add installSpatialIndex() to the game"],
    [() => new SpatialIndex(Game.boot().world), "list installSpatialIndex()"],
  ];
  for (const [call, message] of cases) assertThrows(call, Error, message);
  assertEquals(everyone(index).length, 1);
});

Deno.test("a type, a query or a WorldTransform in the wrong place is named, with the fix", () => {
  class Armour {}
  using bed = bootTestBed();
  const { world, index } = bed;
  const entity = world.spawn([Transform, WorldTransform]);
  const filters: [unknown, string][] = [
    [{ having: Zombie }, "list of component types, but is the tag Zombie. Pass having: [Zombie]"],
    [{ without: Transform }, "but is the component Transform. Pass without: [Transform]"],
    [{ having: Armour }, "but is the class Armour. Pass having: [Armour]"],
    [{ having: world.query(Zombie) }, "having must be a list of component types, but is a query"],
    [Zombie, "the filter must be like { having: [...] }, but is the tag Zombie. Pass { having: [Z"],
    [relation("Likes"), "but is the relation Likes. Pass { having: [Likes] }"],
    [world.query(Zombie), "but is a query. List its types in having and without"],
    [() => true, "but is a function. Filter the result of within instead"],
    [new Set([Zombie]), "the filter must be like { having: [...] }, but is an instance of Set"],
    [null, "the filter must be like { having: [...] }, but is null"],
    [
      { exclude: [entity, Zombie] },
      "exclude[1] must be an entity, but is the tag Zombie. To leave",
    ],
    [{ exclude: Zombie }, "To leave out the entities that have it, pass without: [Zombie]"],
    [{ exclude: [undefined] }, "exclude[0] must be an entity, but is undefined"],
  ];
  for (const [filter, message] of filters) {
    assertThrows(() => index.within(ORIGIN, 1, filter as never), RangeError, message);
  }
  const fix = "For an entity's position, pass worldPoseOf(world, entity)";
  const view = world.get(entity, WorldTransform) as never;
  assertThrows(() => index.nearest(view, 1), RangeError, `but is a WorldTransform. ${fix}`);
  assertThrows(() => index.withinBox(ORIGIN, entity as never), RangeError, fix);
});

Deno.test("a despawn's children, and a system's own spawns, show only once it returns", () => {
  using bed = bootTestBed();
  const parent = bed.world.spawn([Transform]);
  const child = bed.world.spawn([Transform], { parent });
  let spawned = NO_ENTITY;
  bed.step((world, index) => {
    world.despawn(parent);
    spawned = world.spawn([Transform]);
    index.refresh();
    assertEquals(everyone(index), [child]);
  }, (_, index) => {
    assertEquals(everyone(index), []);
    index.refresh();
    assertEquals(everyone(index), [spawned]);
  });
});

Deno.test("a long exclude list may hold dead entities, and change between queries", () => {
  using bed = bootTestBed();
  const dead = bed.world.spawn([Transform]);
  bed.world.despawn(dead);
  const line = bed.world.spawnMany(200, (x) => [Transform({ x: 200 - x })]);
  assertEquals(line.some((entity) => rowOf(entity) === rowOf(dead)), true);
  bed.step((_, index) => {
    const exclude: Entity[] = [];
    for (let left = line.length; left > 0; left--) {
      assertEquals(index.within(ORIGIN, Infinity, { exclude }), line.slice(0, left));
      assertEquals(index.nearest(ORIGIN, Infinity, { exclude }), line[left - 1]);
      exclude.unshift(line[left - 1]);
    }
    assertEquals(index.within(ORIGIN, Infinity, { exclude: [...line, dead] }), []);
    const others = line.filter((entity) => rowOf(entity) !== rowOf(dead));
    assertEquals(index.within(ORIGIN, Infinity, { exclude: [...others, dead] }).length, 1);
    assertEquals(index.within(ORIGIN, Infinity, { exclude: [dead, ...line].reverse() }), []);
  });
});

Deno.test("installing it, once or twice, changes no digest", () => {
  const [plain, indexed] = [[], [installSpatialIndex(), installSpatialIndex()]].map((features) => {
    using game = Game.boot({ features, seed: 1 });
    game.world.spawn([Transform]);
    game.step(2);
    return game.digest();
  });
  assertEquals(indexed, plain);
});

Deno.test("a game that gains the index continues an older save with the same digests", () => {
  class Ping {}
  function installPings(game: GameBuilder): void {
    game.register({ Ping }).addSystem(Schedules.fixedUpdate, (world) => world.emit(new Ping()));
  }
  using before = Game.boot({ features: [installPings] });
  using after = Game.boot({ features: [installPings, installSpatialIndex()] });
  before.step(3);
  after.load(before.save());
  for (const game of [before, after]) game.step(3);
  assertEquals(after.digest(), before.digest());
});

Deno.test("an index from before a restart is refused", () => {
  using bed = bootTestBed();
  bed.game.restart();
  assertThrows(() => everyone(bed.index), Error, "Ask the world for its SpatialIndex again");
  assertEquals(everyone(bed.world.resource(SpatialIndex)), []);
});
