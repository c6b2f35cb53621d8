import { Transform } from "@basalt/scene";
import { CrowdAgent } from "@basalt/voxel/crowd";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { materialAt } from "../../examples/frontier/blocks.ts";
import { Chest, Opened } from "../../examples/frontier/chests.ts";
import { Command } from "../../examples/frontier/commands.ts";
import { Drop, drop, MAX_DROPS } from "../../examples/frontier/drops.ts";
import { Join, Leave, Refused } from "../../examples/frontier/events.ts";
import { Horde, Zombie } from "../../examples/frontier/horde.ts";
import { Player, playerAt } from "../../examples/frontier/players.ts";
import { Health } from "../../examples/frontier/shared.ts";
import { Arrow } from "../../examples/frontier/weapons.ts";
import { AT_SPOT, flat, FLOOR, SPOT } from "./fixtures.ts";

Deno.test("stone needs a pickaxe, and a better one digs faster", () => {
  using scene = flat({ kit: { apple: 1, wooden_pickaxe: 1, iron_pickaxe: 1 } });
  const { game, counts, play } = scene;
  const refusals = game.collect(Refused);
  const dig = { lookAt: AT_SPOT, press: "attack" } as const;
  play({ ...dig, hold: "apple" }, 130);
  assertEquals([counts().stone, refusals.length], [undefined, 1]);
  const slow = play({ ...dig, hold: "wooden_pickaxe" }, () => counts().stone === 1);
  const fast = play({ ...dig, hold: "iron_pickaxe" }, () => counts().stone === 2);
  assert(slow > 2 * fast, `${slow} and ${fast} ticks`);
});

Deno.test("building uses up a block, but never buries the builder", () => {
  using scene = flat({ kit: { planks: 1 } });
  const { game, world, counts, play } = scene;
  const refusals = game.collect(Refused);
  play({ lookAt: [0.5, FLOOR, 0.4], hold: "planks", press: "use" }, () => refusals.length);
  assertEquals(counts(), { planks: 1 });
  play({ lookAt: AT_SPOT }, 20);
  play({ press: "use" }, 40);
  assertEquals([materialAt(world, SPOT), counts()], ["planks", {}]);
});

Deno.test("crafting takes all that a recipe needs, or nothing", () => {
  using scene = flat({ kit: { log: 1, stone: 2 } });
  for (const item of ["stone_sword", "planks", "planks", "stone_sword", "gold", "arrow"]) {
    scene.game.send(new Command(0, { kind: "craft", item }));
  }
  scene.game.step();
  assertEquals(scene.counts(), { stone: 1, planks: 3, arrow: 8 });
});

Deno.test("a malformed order is refused", () => {
  const take = (count: unknown) => ({ kind: "take", item: "log", count });
  const orders = [null, "close", { kind: "hold", item: "__proto__" }, ...[-1, 0.5, NaN].map(take)];
  for (const order of orders) assertThrows(() => new Command(0, order), Error, "not a command");
});

Deno.test("a chest that is dug up spills what it held", () => {
  using scene = flat({ kit: { chest: 1, iron: 5 } });
  const { game, world, player, counts, play } = scene;
  play({ lookAt: AT_SPOT }, 20);
  play({ press: "use" }, () => world.has(player, Opened));
  game.send(new Command(0, { kind: "store", item: "iron", count: 99 }));
  game.step();
  assertEquals([counts(), counts(world.single(Chest))], [{}, { iron: 5 }]);
  play({ press: "attack" }, () => world.query(Chest).count() === 0);
  play({ walk: 1 }, () => counts().iron);
  assertEquals([counts(), world.has(player, Opened)], [{ chest: 1, iron: 5 }, false]);
});

Deno.test("a player who returns in another seat has their things, above what was built there", () => {
  using scene = flat({ kit: { log: 2 } });
  const { game, world, player, blocks, counts } = scene;
  game.send(new Command(0, { kind: "craft", item: "planks" }));
  world.get(player, Transform).x = 9.5;
  game.step();
  game.send(new Leave(0));
  game.step();
  blocks.fillBox([8, FLOOR, -1], [11, FLOOR + 3, 2], "dirt");
  game.send(new Join(0, "a stranger"));
  game.send(new Join(5, "seat 0", " Ann\n"));
  game.send(new Join(5, "seat 0", "Ann again"));
  game.step();
  assertEquals(world.query(Player).count(), 2);
  const back = playerAt(world, 5)!;
  const { x, y } = world.get(back, Transform);
  assertEquals([x, Math.round(y), world.get(back, Player).name], [9.5, FLOOR + 3, "Ann"]);
  assertEquals([counts(back), counts(playerAt(world, 0))], [{ log: 1, planks: 4 }, { log: 2 }]);
});

Deno.test("arrows and swords kill, but not through a wall, and arrows do not pile up", () => {
  using scene = flat({ kit: { bow: 1, arrow: 3, iron_sword: 1 }, startHour: 20, firstHorde: 0 });
  const { world, player, blocks, counts, play } = scene;
  const zombieAt = (x: number) =>
    world.spawn([
      Zombie,
      Transform({ x, y: FLOOR, z: 0.5 }),
      Health({ current: 10, max: 10 }),
      CrowdAgent({ speed: 0 }),
    ]);
  const [far, near] = [zombieAt(9), zombieAt(-1.6)];
  blocks.fillBox([-1, FLOOR, -1], [0, FLOOR + 3, 2], "stone");
  play({ lookAt: [9, FLOOR + 1.5, 0.5] }, 10);
  play({ hold: "bow", press: "attack" }, 140);
  assertEquals([world.isAlive(far), counts().arrow], [false, undefined]);
  const slash = { lookAt: [-1.6, FLOOR + 1.5, 0.5], hold: "iron_sword", press: "attack" } as const;
  play({ ...slash, lookAt: [...slash.lookAt] }, 60);
  assert(world.isAlive(near));
  blocks.fillBox([-1, FLOOR, -1], [0, FLOOR + 3, 2], "empty");
  play({ press: "attack" }, () => !world.isAlive(near));
  assertEquals([world.get(player, Player).kills, world.query(Arrow).count()], [2, 0]);
});

Deno.test("beyond the limit, the oldest drops expire", () => {
  using scene = flat();
  const { game, world } = scene;
  for (const item of ["coal", "gold"] as const) {
    for (let count = 0; count < MAX_DROPS; count++) drop(world, [9, FLOOR + 1, 9], item, 1);
    game.step();
  }
  const items = world.query(Drop).entities().map((entity) => world.get(entity, Drop).item);
  assertEquals(items, Array(MAX_DROPS).fill("gold"));
});

Deno.test("each night's horde is larger, up to 500", () => {
  const horde = new Horde(10);
  assertEquals([1, 2, 3, 9, 10, 99].map((night) => horde.sizeOn(night)), [
    10,
    30,
    60,
    450,
    500,
    500,
  ]);
});

Deno.test("a hand gets through stone slowly, and gains nothing", () => {
  using scene = flat({ kit: { apple: 1 } });
  const { world, counts, play } = scene;
  const isDug = () => materialAt(world, [2, FLOOR - 1, 0]) !== "stone";
  const ticks = play({ lookAt: AT_SPOT, hold: "apple", press: "attack" }, isDug);
  assert(ticks >= 600, `${ticks} ticks`);
  assertEquals(counts(), { apple: 1 });
});

Deno.test("leaving for a moment neither clears the horde nor drops a player off a ledge", () => {
  using scene = flat({ startHour: 19, nightSeconds: 20 });
  const { game, world, blocks, player } = scene;
  blocks.fillBox([0, FLOOR, 0], [1, FLOOR + 8, 1], "stone");
  world.get(player, Transform).setPosition([1.05, FLOOR + 8, 0.5]);
  game.step(400);
  const zombies = world.query(Zombie).count();
  assert(zombies > 0);
  game.send(new Leave(0));
  game.step(60);
  game.send(new Join(0, "seat 0"));
  game.step(2);
  assertEquals(world.query(Zombie).count(), zombies);
  game.step(60);
  assertEquals(Math.round(world.get(playerAt(world, 0)!, Transform).y), FLOOR + 8);
});
