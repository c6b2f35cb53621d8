import { type Feature, Game, Name, Schedules } from "@basalt/core";
import { Renderable, Transform } from "@basalt/scene";
import { assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { boot, xsIn } from "../fixtures_test.ts";
import { Animator, dress, NodeRef } from "../mod.ts";
import * as THREE from "../three.ts";

class Wall {
  length = 1;
}
const box = Renderable.from({ mesh: "box" });
const wallOf = (length: number) => Object.assign(new Wall(), { length });
const rules: Feature = (game) => game.register({ Wall });
const walls = dress(Wall, (_world, _entity, { length }, attach) => {
  for (let x = 0; x < length; x++) attach([Transform({ x }), Renderable.from({ mesh: "box" })]);
}, { changesWith: ({ length }) => length });

Deno.test("an entity is dressed in its first frame, anew when it changes, and undressed with its component", () => {
  const { game, world, stage } = boot([rules, walls]);
  const wall = world.spawn([new Wall(), Transform({ x: 5 })]);
  game.step();
  const children = world.childrenOf(wall);
  game.step();
  assertEquals([xsIn(stage), world.childrenOf(wall)], [[5], children]);
  world.get(wall, Wall).length = 2;
  game.step();
  assertEquals(xsIn(stage), [5, 6]);
  world.remove(wall, Wall);
  game.step();
  assertEquals(xsIn(stage), []);
});

Deno.test("a headless game's save is dressed as it loads, and keeps its digest", () => {
  using headless = Game.boot({ features: [rules], fixedDelta: 1 });
  headless.world.spawn([wallOf(3), Transform]);
  const { game, stage } = boot([rules, walls]);
  game.load(headless.save());
  assertEquals(xsIn(stage), [0, 1, 2]);
  game.restore(game.snapshot());
  assertEquals(xsIn(stage), [0, 1, 2]);
  for (const each of [game, headless]) each.step(3);
  assertEquals(game.digest(), headless.digest());
});

Deno.test("a component that is removed and added again between two frames is dressed anew", () => {
  const posts = dress(
    Wall,
    (_w, _e, { length }, attach) => attach([Transform({ x: length }), box]),
  );
  const rebuild: Feature = (game) =>
    game.addSystem(Schedules.fixedUpdate, (world) => {
      if (world.tick === 3) world.add(wall, wallOf(3));
    });
  const { game, world, stage } = boot([rules, posts, rebuild]);
  const wall = world.spawn([wallOf(1), Transform]);
  game.step();
  world.remove(wall, Wall);
  world.add(wall, wallOf(2));
  game.step();
  assertEquals(xsIn(stage), [2]);
  game.step();
  const children = world.childrenOf(wall);
  game.step();
  assertEquals([xsIn(stage), world.childrenOf(wall)], [[3], children]);
});

Deno.test("with keepOnRestore, a restore leaves an unchanged look and its animation alone", () => {
  const gates = dress(Wall, (_world, _entity, { length }, attach) => {
    const node = new THREE.Group();
    node.animations = [new THREE.AnimationClip("swing", 10, [])];
    attach([Transform({ x: length }), box, NodeRef(node), new Animator("swing")]);
  }, { changesWith: ({ length }) => length, keepOnRestore: true });
  const { game, world, stage } = boot([rules, gates]);
  const wall = world.spawn([wallOf(1), Transform]);
  const start = game.snapshot();
  const shown = () => [xsIn(stage), world.single(Animator).time];
  game.step(3);
  game.restore(start);
  assertEquals(shown(), [[1], 3]);
  world.get(wall, Wall).length = 2;
  game.step();
  game.restore(start);
  assertEquals(shown(), [[1], 0]);
  game.step();
  game.load(game.save());
  assertEquals(shown(), [[1], 0]);
});

Deno.test("a dress function that throws leaves nothing attached, names its entity, and is tried again", () => {
  let longest = 2;
  const frail = dress(Wall, (_world, _entity, { length }, attach) => {
    attach([Transform({ x: length }), box]);
    if (length > longest) throw new Error("too long");
  }, { changesWith: ({ length }) => length });
  const { game, world, stage } = boot([rules, frail]);
  const north = world.spawn([new Name("north"), wallOf(3), Transform]);
  world.spawn([wallOf(1), Transform]);
  const { message, cause } = assertThrows(() => game.step(), Error);
  assertEquals(message.match(/Cannot dress .*"north" as Wall: too long/)?.length, 1, String(cause));
  assertEquals([xsIn(stage), world.childrenOf(north)], [[1], []]);
  longest = 3;
  game.step();
  assertEquals(xsIn(stage), [1, 3]);

  world.get(north, Wall).length = 4;
  assertThrows(() => game.step(), Error, "too long");
  assertThrows(() => game.restore(game.snapshot()), Error, "too long");
  assertEquals(xsIn(stage), [1]);
  longest = 4;
  game.step();
  assertEquals(xsIn(stage), [1, 4]);
});

Deno.test("mistakes in dressing are refused, with the fix", () => {
  assertThrows(() => Game.boot({ features: [rules, walls] }), Error, "it needs installRender()");
  assertThrows(
    () => dress(Wall, () => {}, { changesWith: "length" as never }),
    Error,
    "a function",
  );
  const mistakes: [Feature, string][] = [
    [dress(Wall, () => [box]), "Pass the parts to attach"],
    [dress(Wall, () => box), "Pass the parts to attach"],
    [dress(Wall, (_w, _e, _v, attach) => Promise.resolve(attach([box]))), "is async"],
    [dress(Wall, (_w, _e, _v, attach) => attach([[new THREE.ArrowHelper()]])), "NodeRef(object)"],
    [
      dress(Wall, () => {}, { changesWith: ({ length }) => [length] as never }),
      "changesWith gave an array of 1",
    ],
  ];
  for (const [feature, fix] of mistakes) {
    const { game, world } = boot([rules, feature]);
    const wall = world.spawn([new Wall(), Transform]);
    assertThrows(() => game.step(), Error, fix);
    assertEquals(world.childrenOf(wall), []);
  }
});

Deno.test("what is attached is looked up, picked and hidden as its entity's own", () => {
  const flags = dress(Wall, (_world, _entity, _wall, attach) => {
    attach([Transform({ x: 2 }), box]);
    for (const name of ["pole", "flag"]) {
      attach([NodeRef(Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name }))]);
    }
  });
  for (const transient of [false, true]) {
    const { game, world, stage } = boot([rules, flags]);
    const wall = world.spawn([new Wall(), Transform, Renderable], { transient });
    game.step();
    const flag = stage.nodeNamed("flag")!;
    const picked = () => [0.51, 0.71].map((x) => stage.pick(x, 0.5)?.entity);
    assertStrictEquals(stage.nodeNamed("flag", wall), flag);
    assertEquals([stage.nodeOf(wall)?.name, stage.entityOf(flag)], ["pole", wall]);
    assertEquals(picked(), [wall, wall]);
    world.get(wall, Renderable).visible = false;
    assertEquals([picked(), xsIn(stage)], [[undefined, undefined], []]);
    world.get(wall, Renderable).visible = true;
    assertEquals(picked(), [wall, wall]);
  }
});

Deno.test("after a restore, a dress function sees what the hooks of earlier features have rebuilt", () => {
  class Plan {
    static readonly transient = true;
    x = 1;
  }
  const plans: Feature = (game) => {
    const plan = game.world.insert(new Plan());
    game.onRestore(() => plan.x++);
  };
  const posts = dress(Wall, (world, _entity, _wall, attach) => {
    attach([Transform({ x: world.resource(Plan).x }), box]);
  });
  const { game, world, stage } = boot([rules, plans, posts]);
  world.spawn([new Wall(), Transform]);
  game.restore(game.snapshot());
  assertEquals(xsIn(stage), [2]);
});
