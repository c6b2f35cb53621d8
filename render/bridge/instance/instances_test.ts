import { Name } from "@basalt/core";
import {
  assetKey,
  CullState,
  installMovement,
  Renderable,
  Transform,
  Velocity,
} from "@basalt/scene";
import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { boot, callsIn, disposalsOf, instancesIn, xsIn } from "../fixtures_test.ts";
import { Assets } from "../mod.ts";
import * as THREE from "../three.ts";

const box = (color?: number) => Renderable.from({ mesh: "box", color });

Deno.test("equal renderables are one call, however they are mixed, each with its own colour", () => {
  const { game, world, stage } = boot();
  const looks = [{ mesh: "box" }, { mesh: "cone" }, { mesh: "box", material: "unlit" }, {
    mesh: "box",
    layers: 2,
  }];
  const all = world.spawnMany(
    400,
    (x) => [Transform({ x }), Renderable.from({ ...looks[x % 4], color: 0x010203 * (x % 80) })],
  );
  game.step();
  assertEquals(callsIn(stage).map(({ count, layers }) => [count, layers.mask]), [
    [100, 1],
    [100, 1],
    [100, 1],
    [100, 2],
  ]);
  world.despawn(all[0]);
  Object.assign(world.get(all[1], Renderable), { mesh: assetKey("box"), color: 0xff8000 });
  game.step();
  const [first, ...rest] = instancesIn(stage);
  assertEquals([first.x, first.color, first.call.geometry.type], [1, 0xff8000, "BoxGeometry"]);
  for (const { x, color } of rest) assertEquals(color, 0x010203 * (x % 80));
  assertEquals(rest.length, 398);
});

Deno.test("hidden, culled, meshless and unplaced entities are not drawn", () => {
  const { game, world, stage } = boot();
  const hidden = world.spawn([
    Transform({ x: 1 }),
    Renderable.from({ mesh: "box", visible: false }),
  ]);
  world.spawn([Transform({ x: 2 }), box(), CullState({ isVisible: false })]);
  world.spawn([Transform({ x: 3 }), box(), CullState]);
  world.spawn([Transform({ x: 4 }), Renderable]);
  world.spawn([box()]);
  game.step();
  assertEquals(xsIn(stage), [3]);
  world.get(hidden, Renderable).visible = true;
  game.present();
  assertEquals(xsIn(stage), [1, 3]);
});

Deno.test("instances are interpolated, follow parents, and are right after a restore", () => {
  const { game, world, stage } = boot([installMovement()]);
  const ship = world.spawn([Transform, Velocity({ vx: 4 }), box()]);
  world.spawn([Transform({ x: 10 }), box()], { parent: ship, transient: true });
  const start = game.snapshot();
  world.spawn([Transform({ x: 50 }), box()]);
  game.frame(1.5);
  assertEquals(xsIn(stage), [2, 12, 50]);
  game.restore(start);
  assertEquals(xsIn(stage), [0, 10]);
});

Deno.test("a mirrored instance is mirrored by its object, never by its own matrix", () => {
  const { game, world, stage } = boot();
  const scales = [[-1, 1], [1, 1], [-1, -1], [1, -2], [1, 1]];
  world.spawnMany(5, (x) => [Transform({ x, scaleX: scales[x][0], scaleY: scales[x][1] }), box(x)]);
  game.step();
  const drawn = instancesIn(stage);
  assertEquals(
    drawn.map(({ color, matrix: { elements } }) => [color, elements[0], elements[5]]),
    scales.map((scale, x) => [x, ...scale]),
  );
  assert(drawn.every(({ own }) => own.determinant() > 0));
  assertEquals(callsIn(stage).map(({ count }) => count), [3, 2]);
});

Deno.test("an unknown key names the entity, and the rest are still drawn", () => {
  const assets = new Assets();
  const { game, world, stage } = boot([], assets);
  world.spawn([new Name("barrel"), Transform, Renderable.from({ mesh: "box", material: "oak" })]);
  world.spawn([Transform({ x: 1 }), box()]);
  assertThrows(
    () => game.step(),
    Error,
    '"barrel": its Renderable names a material that the assets lack. They have matte, unlit',
  );
  assertEquals(xsIn(stage), [1]);
  assets.add({
    materials: { oak: new THREE.MeshLambertMaterial() },
    meshes: { box: new THREE.TorusGeometry() },
  });
  game.step();
  assertEquals(xsIn(stage), [0, 1]);
  for (const { geometry } of callsIn(stage)) assertStrictEquals(geometry, assets.mesh("box"));
});

Deno.test("the cause of an unknown key is the line that first gave its name", () => {
  for (const names of [{ mesh: "sphre" }, { mesh: "box", material: "sphre" }]) {
    const { game, world } = boot();
    const firstUse = () => Renderable.from(names);
    firstUse();
    world.spawn([Transform, Renderable.from(names)]);
    let error = assertThrows(() => game.step(), Error);
    while (error.cause instanceof Error) error = error.cause;
    assertEquals(error.message, `The ${Object.keys(names).at(-1)} "sphre" was first named here`);
    assert(error.stack!.includes("firstUse"));
  }
});

Deno.test("a call that has long been empty is freed, but not its assets", () => {
  const { game, world, stage } = boot();
  const crate = world.spawn([Transform, box()]);
  game.step();
  const [call] = callsIn(stage);
  const disposed = disposalsOf({ call, geometry: call.geometry });
  world.despawn(crate);
  game.step(100);
  assertEquals([callsIn(stage), disposed], [[], []]);
  game.step(300);
  assertEquals([call.parent, disposed], [null, ["call"]]);
});

Deno.test("transparent instances are drawn from far to near, mirrored ones too", () => {
  const glass = new THREE.MeshBasicMaterial({ transparent: true });
  const { game, world, eye, stage } = boot([], new Assets({ materials: { glass } }));
  for (const [material, scaleX] of [["glass", 1], ["glass", -1], ["matte", 1]] as const) {
    for (const x of [2, 4, 1, 3]) {
      const look = Renderable.from({ mesh: "box", material, color: x });
      world.spawn([new Name(`${material} ${x}`), Transform({ x, y: scaleX - 1, scaleX }), look]);
    }
  }
  const orderFrom = (x: number) => {
    world.add(eye, Transform.from({ x, lookAt: [0, 0, 0] }));
    game.step();
    for (const { x, color } of instancesIn(stage)) assertEquals(color, x);
    return callsIn(stage).map((call) =>
      [0, 1, 2, 3].map((index) => call.getColorAt(index, new THREE.Color()).getHex()).join("")
    );
  };
  assertEquals(orderFrom(10), ["1234", "1234", "2413"]);
  assertEquals(orderFrom(-10), ["4321", "4321", "2413"]);
  world.despawn(world.query(Name).entities()[10]);
  assertEquals(world.get(stage.pick(0.51, 0.5)!.entity, Name).value, "glass 1");
  world.despawn(eye);
  game.step();
  assertEquals(xsIn(stage).length, 11);
});

Deno.test("a mesh key that is a model's name says how to show a model", () => {
  const { game, world } = boot([], new Assets({ models: { knight: new THREE.Group() } }));
  world.spawn([Transform, Renderable.from({ mesh: "knight" })]);
  assertThrows(() => game.step(), Error, 'NodeRef(assets.model("knight"))');
});
