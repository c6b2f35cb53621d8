import {
  type Entity,
  type Feature,
  Game,
  Name,
  NO_ENTITY,
  Schedules,
  type World,
} from "@basalt/core";
import { Collider, installPhysics, loadRapier, Physics } from "@basalt/physics";
import { installRender, NodeRef, Stage } from "@basalt/render";
import {
  BakedNode,
  bakeLevel,
  field,
  installLevels,
  loadGltf,
  sceneComponent,
  showLevel,
} from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import { Transform, Velocity, worldPoseOf } from "@basalt/scene";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertNotEquals,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { glb, wall, warningsOf, yard } from "./files.ts";

class Lever {
  constructor(public door: Entity = NO_ENTITY) {}
}
class Mounted {
  static readonly transient = true;
  constructor(readonly object: THREE.Object3D) {}
}

const components = [
  sceneComponent("Lever", { door: field.node() }, ({ door }) => [new Lever(door)]),
  sceneComponent("Lift", { speed: field.number() }, ({ speed }) => [Velocity({ vy: speed })]),
];
const NODES = [
  { name: "Lever.001", extras: { "Lever.door": "Door" } },
  {
    name: "House",
    translation: [10, 0, 0],
    rotation: [0, 1, 0, 0],
    scale: [2, 2, 2],
    children: [2],
  },
  { name: "Door", translation: [1, 0, 0], extras: { "Lift.speed": 3 } },
];
const level = await yard(NODES);
const walls = await loadGltf(await glb(wall()));

function boot(...features: Feature[]): Game {
  return Game.boot({
    features: [installLevels(), (game) => game.register({ Lever }), ...features],
  });
}
const atStartup = (system: (world: World) => unknown): Feature => (game) =>
  game.addSystem(Schedules.startup, system);
const count = (world: World) => world.query(BakedNode).count();

Deno.test("baking gives names, poses, hierarchy, parts and links", () => {
  using game = boot();
  const { world } = game;
  const { root, entityOf } = bakeLevel(world, level, { components });
  const door = entityOf("Door");
  const { x, scaleX } = worldPoseOf(world, door);
  assertEquals(world.query(Name).entities().map((entity) => world.get(entity, Name).value), [
    "yard.gltf",
    "Lever.001",
    "House",
    "Door",
  ]);
  assertEquals([world.parentOf(door), world.parentOf(entityOf(level.nodes[1]))], [
    entityOf("House"),
    root,
  ]);
  assertEquals([x, scaleX, world.get(door, Velocity).vy], [8, 2, 3]);
  assertEquals(world.single(Lever).door, door);
  assertThrows(() => entityOf(walls.root), Error, 'must be a node of "yard.gltf"');
});

Deno.test("baking twice adds nothing: in one system, after a restore, and after a load", async () => {
  using game = boot(atStartup((world) => {
    assertEquals(bakeLevel(world, level, { components }).root, bakeLevel(world, level).root);
  }));
  assertEquals(count(game.world), 4);
  game.world.despawn(bakeLevel(game.world, level).entityOf("Lever.001"));
  const digest = game.digest();
  game.restore(game.snapshot());
  bakeLevel(game.world, level, { components });
  assertEquals(game.digest(), digest);

  using other = boot();
  other.load(game.save());
  const { entityOf } = bakeLevel(other.world, await yard(NODES), { components });
  assertEquals([other.digest(), other.world.get(entityOf("Door"), Name).value], [digest, "Door"]);
});

Deno.test("a level is baked anew after its despawn, or a restore to before it", () => {
  using game = boot();
  const { world } = game;
  const empty = game.snapshot();
  const { root } = bakeLevel(world, level);
  world.despawn(root);
  assertNotEquals(bakeLevel(world, level).root, root);
  game.restore(empty);
  assertEquals([bakeLevel(world, level).root, count(world)], [root, 4]);
});

Deno.test("another key or parent makes a copy whose links stay within it", () => {
  using game = boot();
  const { world } = game;
  const parent = world.spawn([Transform({ y: 5 })]);
  for (const options of [{}, { key: "east" }, { parent }, { parent }]) {
    const { entityOf } = bakeLevel(world, level, { components, ...options });
    assertEquals(world.get(entityOf("Lever.001"), Lever).door, entityOf("Door"));
    assertEquals(worldPoseOf(world, entityOf("Door")).y, "parent" in options ? 5 : 0);
  }
  assertEquals(count(world), 12);
});

Deno.test("a bake that fails leaves nothing, and no observer sees it", async () => {
  const wrong = await yard([...NODES, { name: "Bad.001", extras: { "Lift.speed": "fast" } }]);
  const throwing = sceneComponent("Lift", { speed: field.number() }, () => {
    throw new Error("no lifts");
  });
  const badPart = sceneComponent("Lever", { door: field.node() }, () => [7 as never]);
  function fail(world: World): void {
    assertThrows(
      () => bakeLevel(world, wrong, { components }),
      Error,
      'Cannot bake node "Bad.001" of "yard.gltf": Lift.speed must be a number, but is "fast"',
    );
    assertThrows(
      () => bakeLevel(world, level, { components: [throwing] }),
      Error,
      'Cannot bake Lift on node "Door" of "yard.gltf": no lifts',
    );
  }
  function failLate(world: World): void {
    assertThrows(
      () => bakeLevel(world, level, { components: [components[1], badPart] }),
      Error,
      'Cannot bake Lever on node "Lever.001"',
    );
  }
  let seen = 0;
  using untouched = boot();
  using early = boot();
  fail(early.world);
  assertEquals(early.digest(), untouched.digest());

  using game = boot(
    (game) => game.observe(Name, { onAdd: () => seen++ }),
    atStartup(fail),
    atStartup(failLate),
  );
  failLate(game.world);
  assertEquals([seen, game.world.query().count()], [0, 0]);
  bakeLevel(game.world, level, { components });
  assertEquals(seen, 4);
});

Deno.test("misuses of baking are refused", async () => {
  using bare = Game.boot();
  using game = boot();
  const { world } = game;
  const gone = world.spawn();
  const namesake = await yard([{ name: "Other" }]);
  world.despawn(gone);
  assertThrows(() => bakeLevel(bare.world, level), Error, "lacks installLevels()");
  assertThrows(() => bakeLevel(world, level, { parent: gone }), Error, "an entity that is alive");
  assertThrows(() => bakeLevel(world, level.scene as never), Error, "the result of loadGltf");
  assertThrows(
    () => bakeLevel(world, level, { components: [...components, components[0]] }),
    Error,
    '"Lever" twice',
  );
  bakeLevel(world, level);
  assertThrows(() => bakeLevel(world, namesake), Error, "a different file of that name");
});

Deno.test("showing mounts each node's own part, again after a load, and changes no digest", () => {
  let mounts = 0;
  const shown = showLevel(walls, (object) => (mounts++, new Mounted(object)));
  const bake = atStartup((world) => [bakeLevel(world, level), bakeLevel(world, walls)]);
  using server = boot(bake);
  using client = boot(bake, shown);
  assertEquals(client.digest(), server.digest());
  const { world } = client;
  const { root, entityOf } = bakeLevel(world, walls);
  const start = client.snapshot();
  function assertShown(): void {
    assertEquals(world.query(Mounted).entities(), [entityOf("Wall.001"), entityOf("Twin")]);
    const { object } = world.get(entityOf("Wall.001"), Mounted);
    const bounds = new THREE.Box3().setFromObject(object);
    assertEquals([...bounds.min, ...bounds.max], [0, 0, 0, 1, 1, 0]);
    assertStrictEquals(
      (object.children[0] as THREE.Mesh).geometry,
      (walls.nodes[0].object as THREE.Mesh).geometry,
    );
  }
  assertShown();
  client.restore(start);
  assertEquals(mounts, 2, "what a restore kept is not mounted again");
  world.despawn(root);
  client.restore(start);
  assertShown();
  client.load(server.save());
  assertShown();
  assertEquals(client.digest(), server.digest());
});

Deno.test("a level stands in its place straight after a load, in any order of features", () => {
  const features = [installRender(), showLevel(walls, NodeRef)];
  for (const order of [features, features.toReversed()]) {
    using game = boot(...order, atStartup((world) => bakeLevel(world, walls)));
    game.load(game.save());
    const { scene } = game.world.resource(Stage);
    const xs = scene.getObjectsByProperty("isMesh", true)
      .map((mesh) => mesh.getWorldPosition(new THREE.Vector3()).x);
    assertEquals(xs, [5, 5]);
  }
});

Deno.test("a save keeps the layout of an older file, which showing says once", async () => {
  const edited = await yard(NODES.with(2, { ...NODES[2], translation: [7, 0, 0] } as never));
  using old = boot(atStartup((world) => bakeLevel(world, level)));
  using game = boot(
    atStartup((world) => bakeLevel(world, edited)),
    showLevel(edited, () => undefined),
  );
  assertEquals(await warningsOf(() => game.load(game.save())), []);
  assertEquals(await warningsOf(() => [game.load(old.save()), game.load(old.save())]), [
    'The level "yard.gltf" has changed since this game baked it. Restart the game to see its new layout',
  ]);
  assertEquals(game.digest(), old.digest());
  game.restart();
  assertEquals(game.world.get(bakeLevel(game.world, edited).entityOf("Door"), Transform).x, 7);
});

Deno.test("showing refuses a bare three.js object, which would be simulation state", () => {
  for (const mount of [(object: THREE.Object3D) => object, (object: THREE.Object3D) => [object]]) {
    using game = boot(showLevel(walls, mount));
    const { message } = assertThrows(() => bakeLevel(game.world, walls), Error, "NodeRef(object)");
    assert(message.includes('Cannot show node "Wall.001"'), message);
    assertEquals(game.world.query(THREE.Group).count(), 0);
  }
});

Deno.test("a server collides with a baked node's triangles", async () => {
  const document = wall();
  document.getRoot().listNodes().find((node) => node.getName() === "Twin")!.setExtras({
    Solid: true,
  });
  const Solid = sceneComponent("Solid", {}, (_, node) => {
    const { positions, indices } = node.triangles();
    return [Collider.mesh(positions, indices)];
  });
  const gltf = await loadGltf(await glb(document));
  using game = boot(
    installPhysics({ rapier: await loadRapier() }),
    atStartup((world) => bakeLevel(world, gltf, { components: [Solid] })),
  );
  game.step();
  const physics = game.world.resource(Physics);
  const hit = physics.raycast([4.8, 0.2, 9], [0, 0, -1], 20);
  assert(hit);
  assertEquals(game.world.get(hit.entity, Name).value, "Twin");
  assertAlmostEquals(hit.distance, 7, 1e-5);
  assertFalse(physics.raycast([5.2, 0.2, 9], [0, 0, -1], 20));
});
