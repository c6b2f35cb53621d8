import { type Entity, Game, NO_ENTITY } from "@basalt/core";
import { CullState, Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { Field, FLOOR } from "./fixtures.ts";
import { CrowdAgent, CrowdStats, installCrowd } from "./mod.ts";

function leastDistance(field: Field, agents: readonly Entity[]): number {
  const places = agents.map((agent) => field.at(agent));
  let least = Infinity;
  places.forEach(([x, , z], index) => {
    for (const [otherX, , otherZ] of places.slice(0, index)) {
      least = Math.min(least, (x - otherX) * (x - otherX) + (z - otherZ) * (z - otherZ));
    }
  });
  return Math.sqrt(least);
}

function wallWithDoor(field: Field): void {
  field.wall(16, 0, 17, 32);
  field.wall(16, 15, 17, 16, 2, "empty");
}

Deno.test("a crowd queues through a door, keeps apart, and comes to rest round its point", () => {
  const field = new Field();
  wallWithDoor(field);
  const agents = field.spawnGroup(25, 9.5, 12.5);
  for (const agent of agents) field.agent(agent).goTo(24.5, FLOOR, 18.5);
  field.run(1000, () => {
    assert(leastDistance(field, agents) > 0.4);
    return agents.every((agent) => field.agent(agent).status === "arrived");
  });
  field.run(60);
  const places = agents.map((agent) => field.at(agent));
  field.run(30);
  assertEquals(agents.map((agent) => field.at(agent)), places);
  assert(leastDistance(field, agents) > 0.55);
  const point = field.marker(24.5, 18.5);
  assert(agents.every((agent) => field.distance(agent, point) < 3));
  assertEquals(field.arrivals.length, 25);
});

Deno.test("two groups pass one door in opposite directions, past an agent that stands in it", () => {
  const field = new Field();
  wallWithDoor(field);
  field.spawn(16.5, 15.5);
  const west = field.spawnGroup(6, 11.5, 14.5);
  const east = field.spawnGroup(6, 19.5, 14.5);
  for (const agent of west) field.agent(agent).goTo(24, FLOOR, 15);
  for (const agent of east) field.agent(agent).goTo(8, FLOOR, 15);
  field.runUntil("arrived", [...west, ...east], 900);
  assert(west.every((agent) => field.at(agent)[0] > 20));
  assert(east.every((agent) => field.at(agent)[0] < 12));
});

Deno.test("agents that meet head on step aside, and a fast one overtakes", () => {
  const field = new Field();
  const target = field.marker(28.5, 5.5);
  const agents = [
    field.spawn(4.5, 5.5, { target }),
    field.spawn(8.5, 5.5, { target, speed: 0.5 }),
    field.spawn(24.5, 5.5, { target: field.marker(2.5, 5.5), radius: 0.8 }),
  ];
  field.run(560, () => {
    assert(field.distance(agents[0], agents[1]) > 0.5 && field.distance(agents[0], agents[2]) > 1);
    return [0, 2].every((index) => field.agent(agents[index]).status === "arrived");
  });
});

Deno.test("agents that are spawned in one spot spread out", () => {
  const field = new Field();
  const agents = Array.from({ length: 60 }, () => field.spawn(16, 16));
  field.run(150);
  assert(leastDistance(field, agents) > 0.5);
});

Deno.test("only the agents within reach of a target arrive, and all follow it when it moves", () => {
  const field = new Field();
  const target = field.marker(14, 10);
  const agents = field.spawnGroup(16, 6, 8, { target });
  field.run(600, () => agents.every((agent) => field.agent(agent).status !== "moving"));
  const arrived = agents.filter((agent) => field.agent(agent).status === "arrived");
  assert(arrived.length >= 3 && arrived.every((agent) => field.distance(agent, target) <= 1.3));
  assert(agents.some((agent) => field.agent(agent).status === "queued"));
  assertEquals(field.world.resource(CrowdStats).searches, 1);
  assertEquals(field.arrivals[0].target, target);
  field.world.get(target, Transform).z = 20;
  field.runUntil("moving", agents, 10);
  field.run(400, () => agents.every((agent) => field.distance(agent, target) < 3));
});

Deno.test("agents of different sizes gather round one target, and come to rest", () => {
  const field = new Field();
  const target = field.marker(16, 10);
  const agents = [
    ...field.spawnGroup(9, 8, 8, { target }),
    ...field.spawnGroup(9, 21, 8, { target, height: 0.9, radius: 0.2 }),
    field.spawn(16, 20, { target, radius: 0.8 }),
  ];
  field.run(600, () => agents.every((agent) => field.agent(agent).status !== "moving"));
  field.run(60);
  const places = agents.map((agent) => field.at(agent));
  field.run(20);
  assertEquals(agents.map((agent) => field.at(agent)), places);
  assertEquals(field.world.resource(CrowdStats).searches, 3);
});

Deno.test("an agent with a short reach gets past one that has stopped in the door with a long one", () => {
  const field = new Field();
  wallWithDoor(field);
  const target = field.marker(22.5, 15.5);
  const archer = field.spawn(16.5, 15.5, { target, reach: 6.5 });
  field.runUntil("arrived", [archer, field.spawn(12.5, 15.5, { target })], 400);
});

Deno.test("a fast crowd passes a door and climbs a step at 20 ticks a second", () => {
  const field = new Field({ fixedDelta: 1 / 20 });
  wallWithDoor(field);
  field.wall(20, 0, 32, 32, 1);
  const agents = field.spawnGroup(16, 9.5, 12.5, { speed: 8 });
  for (const agent of agents) field.agent(agent).goTo(26, FLOOR + 1, 15);
  field.runUntil("arrived", agents, 300);
  assert(agents.every((agent) => field.at(agent)[0] > 22));
});

Deno.test("a target behind a wall is not within reach", () => {
  const field = new Field();
  field.wall(10, 0, 11, 12);
  const walker = field.spawn(9.5, 4.5, { target: field.marker(11.5, 4.5), reach: 3 });
  field.runUntil("arrived", [walker]);
  assert(field.at(walker)[0] > 11);
});

Deno.test("agents go round a new wall, and through a new hole", () => {
  const field = new Field();
  const walker = field.spawn(4.5, 4.5, { target: field.marker(20.5, 4.5) });
  field.run(30);
  field.wall(15, 0, 16, 28);
  field.run(200, () => field.at(walker)[2] > 9);
  field.wall(15, 6, 16, 7, 2, "empty");
  field.runUntil("arrived", [walker], 330);
  assertEquals(field.blockings, []);
});

Deno.test("round a sealed hut, agents gather at the closest wall, name it, and go in once it is dug", () => {
  const field = new Field();
  field.hut(12, 12, 9);
  const target = field.marker(19.5, 16.5);
  const agents = field.spawnGroup(9, 6.5, 15.5, { target });
  field.runUntil("blocked", agents, 900);
  assert(agents.every((agent) => field.distance(agent, target) < 4.5 && field.at(agent)[0] > 21));
  assertEquals(new Set(field.blockings.map(({ agent }) => agent)), new Set(agents));
  const [{ agent: digger, obstacle }] = field.blockings;
  assertEquals(obstacle!.slice(0, 2), [20, FLOOR + 1]);
  assertEquals(field.arrivals, []);

  field.blocks.edit(...field.agent(digger).obstacle!, "empty");
  field.run(2);
  const next = field.blockings.findLast(({ agent }) => agent === digger)!.obstacle!;
  assertEquals(next.slice(0, 2), [20, FLOOR]);
  field.blocks.edit(...next, "empty");
  field.run(300, () => field.arrivals.length > 0);
  assert(agents.every((agent) => field.agent(agent).obstacle === undefined));
});

Deno.test("an agent in a pit is blocked there, while the others arrive", () => {
  const field = new Field();
  field.blocks.fillBox([4, 1, 4], [8, FLOOR, 8], "empty");
  const target = field.marker(14.5, 6.5);
  const trapped = field.spawn(4.5, 4.5, { target }, 1);
  field.runUntil("arrived", [field.spawn(2.5, 6.5, { target })]);
  assertEquals(field.agent(trapped).status, "blocked");
  assertEquals(field.agent(trapped).obstacle!.slice(0, 2), [8, 3]);
});

Deno.test("a target that flies, or has dug itself in, blocks an agent", () => {
  const field = new Field();
  field.blocks.fillBox([20, 1, 5], [21, 3, 6], "empty");
  const below = field.spawn(4, 5, { target: field.marker(8.5, 5.5, FLOOR + 9) });
  const above = field.spawn(16, 5, { target: field.marker(20.5, 5.5, 1) });
  field.runUntil("blocked", [below, above], 300);
  assertEquals(field.agent(below).obstacle, undefined);
  assertEquals(field.agent(above).obstacle, [20, 3, 5]);
});

Deno.test("a target on the very edge of a cliff is reached from the top", () => {
  const field = new Field();
  field.wall(0, 0, 10, 32, 6);
  const target = field.marker(10.2, 5, FLOOR + 6);
  field.runUntil("arrived", [field.spawn(5, 5, { target }, FLOOR + 6)], 200);
});

Deno.test("a target may be a child, may be replaced, and may despawn", () => {
  const field = new Field();
  const target = field.world.spawn([Transform({ x: 3 })], { parent: field.marker(5, 5) });
  const walker = field.spawn(12, 5, { target });
  field.runUntil("arrived", [walker]);
  assertAlmostEquals(field.at(walker)[0], 8.8, 0.3);

  const next = field.marker(8.4, 5);
  field.agent(walker).target = next;
  field.run(30);
  assertEquals(field.arrivals.map(({ target }) => target), [target, next]);

  field.world.despawn(next);
  field.marker(20, 20);
  field.run(1);
  assertEquals([field.agent(walker).status, field.agent(walker).target], ["idle", NO_ENTITY]);
  assertEquals(field.world.resource(CrowdStats).searches, 0);
});

Deno.test("goTo replaces a target, a target replaces a point, and stop clears both", () => {
  const field = new Field();
  const target = field.marker(20, 5);
  const walker = field.spawn(10, 5, { target });
  field.agent(walker).goTo(8, FLOOR, 5);
  field.runUntil("arrived", [walker], 120);
  field.agent(walker).goTo(8, FLOOR, 5);
  field.run(2);
  assertEquals(field.arrivals.map(({ target }) => target), [NO_ENTITY]);
  field.agent(walker).target = target;
  field.run(30);
  assert(field.agent(walker).vx > 2 && !field.agent(walker).hasGoal);
  field.agent(walker).stop();
  field.run(60);
  assertEquals([field.agent(walker).status, field.agent(walker).vx], ["idle", 0]);
});

Deno.test("an inactive agent is left exactly as it is, and causes no search", () => {
  const field = new Field();
  const walker = field.spawn(4, 4, { target: field.marker(20, 4) });
  field.run(30);
  field.world.add(walker, CullState({ isActive: false }));
  const before = [field.at(walker), field.world.copy(walker, CrowdAgent)];
  field.run(30);
  assertEquals([field.at(walker), field.world.copy(walker, CrowdAgent)], before);
  assertEquals(field.world.resource(CrowdStats).searches, 0);
  field.world.get(walker, CullState).isActive = true;
  field.runUntil("arrived", [walker]);
});

Deno.test("mistakes are refused with their cause, and move no agent", () => {
  const wrong = [
    [{ radius: 0 }, "the radius of"],
    [{ radius: 5 }, "from 0.05 to 4"],
    [{ speed: NaN }, "the speed of"],
    [{ drop: -1 }, "0 or more"],
    [{ vx: Infinity }, "the vx of"],
  ] as const;
  for (const [options, message] of wrong) {
    const field = new Field({ chunks: 1 });
    const faller = field.spawn(2, 2, {}, 9);
    field.spawn(4, 4, options);
    assertThrows(() => field.game.step(), Error, message);
    assertEquals(field.at(faller)[1], 9);
  }
  const field = new Field({ chunks: 1 });
  const walker = field.spawn(4, 4);
  assertThrows(() => field.agent(walker).goTo(1, NaN, 1), Error, "y must be");
  assertEquals(field.agent(walker).hasGoal, false);
  assertThrows(() => Object.assign(field.agent(walker), { status: "idle" }), TypeError, "stop()");
  assertThrows(
    () => Object.assign(field.agent(walker), { obstacle: undefined }),
    TypeError,
    "stop()",
  );
  field.world.setParent(walker, field.world.spawn());
  field.game.step();
  field.world.setParent(walker, field.marker(1, 1));
  assertThrows(() => field.game.step(), Error, "ownedBy");
  field.world.remove(walker, Transform);
  assertThrows(() => field.game.step(), Error, "no Transform");

  assertThrows(() => installCrowd({ range: 9999 }), RangeError, "range must be");
  assertThrows(() => installCrowd({ searchSteps: 0.5 }), RangeError, "searchSteps must be");
  const features = [installCrowd(), installCrowd({ range: 256 })];
  assertThrows(() => Game.boot({ features: [...features, installCrowd({ range: 32 })] }));
  using bare = Game.boot({ features });
  bare.step();
  bare.world.spawn([Transform, CrowdAgent]);
  assertThrows(() => bare.step(), Error, "installVoxels");
});
