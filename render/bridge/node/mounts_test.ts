import { CullState, installMovement, Renderable, Transform, Velocity } from "@basalt/scene";
import { assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { boot, disposalsOf } from "../fixtures_test.ts";
import { Assets, NodeRef } from "../mod.ts";
import * as THREE from "../three.ts";

Deno.test("a node follows its entity, keeps its own offset, and is found both ways", () => {
  const { game, world, stage } = boot([installMovement()]);
  const hand = Object.assign(new THREE.Mesh(), { name: "hand" });
  const body = new THREE.Group().add(hand);
  body.position.y = 1;
  const hero = world.spawn([Transform, Velocity({ vx: 4 }), NodeRef(body)]);
  game.frame(1.5);
  assertEquals(hand.getWorldPosition(new THREE.Vector3()).toArray(), [2, 1, 0]);
  assertStrictEquals(stage.nodeOf(hero), body);
  assertStrictEquals(stage.nodeNamed("hand"), hand);
  assertStrictEquals(stage.nodeNamed("hand", hero), hand);
  assertEquals([stage.entityOf(hand), stage.entityOf(stage.scene)], [hero, undefined]);
  world.despawn(hero);
  assertEquals([body.parent, stage.entityOf(hand), stage.nodeNamed("hand")], [
    null,
    undefined,
    undefined,
  ]);
});

Deno.test("a hidden or culled node is not drawn, and its own visible is left alone", () => {
  const { game, world, stage } = boot();
  const hiders = {
    shown: [Renderable, CullState],
    hidden: Renderable({ visible: false }),
    culled: CullState({ isVisible: false }),
  };
  for (const [name, parts] of Object.entries(hiders)) {
    world.spawn([Transform, NodeRef(Object.assign(new THREE.Mesh(), { name })), parts]);
  }
  game.step();
  const drawn: string[] = [];
  stage.scene.traverseVisible((object) => object instanceof THREE.Mesh && drawn.push(object.name));
  assertEquals([drawn, stage.nodeNamed("hidden")!.visible], [["shown"], true]);
});

Deno.test("the last node to use a geometry frees it, unless it is an asset", () => {
  const assets = new Assets();
  const { game, world, stage } = boot([], assets);
  const geometry = new THREE.BoxGeometry();
  const material = assets.material("matte");
  const sun = new THREE.DirectionalLight();
  const disposed = disposalsOf({ geometry, material, sun });
  const [one, other] = world.spawnMany(2, () => [NodeRef(new THREE.Mesh(geometry, material))]);
  world.despawn(one);
  assertEquals(disposed, []);
  world.add(other, NodeRef(new THREE.Group()));
  assertEquals(disposed, ["geometry"]);
  stage.scene.add(sun);
  game.restart();
  assertEquals(disposed, ["geometry", "sun"]);
});

Deno.test("a restore unmounts the nodes of entities that it takes away", () => {
  const { game, world } = boot();
  const [kept, lost] = [new THREE.Group(), new THREE.Group()];
  const stays = world.spawn([Transform({ x: 1 }), NodeRef(kept)]);
  const start = game.snapshot();
  world.spawn([Transform, NodeRef(lost)]);
  world.get(stays, Transform).x = 5;
  game.step();
  game.restore(start);
  assertEquals([kept.getWorldPosition(new THREE.Vector3()).x, lost.parent], [1, null]);
});

Deno.test("one node cannot serve two entities, and only a node can be mounted", () => {
  const { game, world, stage } = boot();
  const node = new THREE.Group();
  const first = world.spawn([NodeRef(node)]);
  assertThrows(() => world.spawn([Transform, NodeRef(node)]), Error, "Give each its own");
  game.step();
  assertEquals(stage.entityOf(node), first);
  assertThrows(
    () => NodeRef(new THREE.BoxGeometry() as never),
    RangeError,
    "must be a THREE.Object3D",
  );
});

Deno.test("a three.js object without a NodeRef is refused, and stays out of the state", () => {
  const { game, world } = boot();
  const crate = world.spawn([Transform]);
  const digest = game.digest();
  for (const object of [new THREE.Mesh(), new THREE.Group(), new THREE.PointLight()]) {
    assertThrows(() => world.add(crate, object), Error, "NodeRef(object)");
    assertEquals(game.digest(), digest);
  }
  assertThrows(() => world.spawn([Transform, new THREE.Mesh()]), Error, "NodeRef(object)");
});
