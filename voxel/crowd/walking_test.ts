import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { ChunkLoader } from "../mod.ts";
import { Field, FLOOR } from "./fixtures.ts";

Deno.test("an agent walks straight to a point at its speed, faces that way, and arrives once", () => {
  const field = new Field();
  const walker = field.spawn(2.5, 2.5, { speed: 4 });
  field.agent(walker).goTo(26.2, FLOOR, 12.7);
  field.run(120);
  const { vx, vz } = field.agent(walker);
  const [x, , z] = field.at(walker);
  assertAlmostEquals(Math.sqrt(vx * vx + vz * vz), 4, 0.01);
  assertAlmostEquals((z - 2.5) / (x - 2.5), 10.2 / 23.7, 0.02);
  assertAlmostEquals(field.world.get(walker, Transform).forwardX, vx / 4, 0.03);
  assertAlmostEquals(field.world.get(walker, Transform).forwardZ, vz / 4, 0.03);

  field.runUntil("arrived", [walker], 330);
  field.run(60);
  field.at(walker).forEach((at, axis) => assertAlmostEquals(at, [26.2, FLOOR, 12.7][axis], 0.1));
  assertEquals(field.arrivals.map(({ agent }) => agent), [walker]);
  assertEquals([field.agent(walker).vx, field.agent(walker).vz], [0, 0]);
});

Deno.test("with no turnSpeed the rotation is left alone", () => {
  const field = new Field();
  const walker = field.spawn(2, 2, { turnSpeed: 0, target: field.marker(9, 2) });
  field.run(30);
  assertEquals(field.world.get(walker, Transform).qw, 1);
});

Deno.test("a point beside a wall, in the air or just under the ground can be reached", () => {
  for (const [x, y] of [[9.95, FLOOR], [8, FLOOR + 20], [8, FLOOR - 0.5], [8, FLOOR - 1]]) {
    for (const radius of [0.3, 0.9]) {
      const field = new Field();
      field.wall(10, 0, 11, 32);
      const walker = field.spawn(5, 5, { radius });
      field.agent(walker).goTo(x, y, 5);
      field.runUntil("arrived", [walker], 200);
    }
  }
});

Deno.test("an agent climbs and drops within its limits, and is blocked beyond them", () => {
  const cases = [
    { height: 1, from: FLOOR, options: {}, status: "arrived" },
    { height: 2, from: FLOOR, options: {}, status: "blocked" },
    { height: 2, from: FLOOR, options: { climb: 2 }, status: "arrived" },
    { height: 1, from: FLOOR, options: { climb: 0.5 }, status: "blocked" },
    { height: 3, from: FLOOR + 3, options: {}, status: "arrived" },
    { height: 4, from: FLOOR + 4, options: {}, status: "blocked" },
    { height: 20, from: FLOOR + 20, options: { drop: Infinity }, status: "arrived" },
  ];
  for (const { height, from, options, status } of cases) {
    const field = new Field();
    const isUp = from === FLOOR;
    field.wall(isUp ? 8 : 0, 0, isUp ? 32 : 8, 32, height);
    const to = isUp ? FLOOR + height : FLOOR;
    const walker = field.spawn(5, 5, { ...options, target: field.marker(12, 6, to) }, from);
    let lastY = from;
    field.run(300, () => {
      assert(field.at(walker)[1] - lastY < 0.2, "it rises smoothly");
      lastY = field.at(walker)[1];
      return field.agent(walker).status === status;
    });
    field.run(60);
    assertEquals(field.at(walker)[1], status === "arrived" ? to : from);
  }
});

Deno.test("an agent that climbs half a block takes slabs, and stairs from their low side", () => {
  const cases = [
    ["slab", "north", "arrived"],
    ["stairs", "east", "arrived"],
    ["stairs", "west", "blocked"],
  ] as const;
  for (const [material, facing, status] of cases) {
    for (const radius of [0.3, 0.7]) {
      const field = new Field();
      const height = material === "slab" ? 1 : 3;
      field.wall(10, 0, 32, 32, height);
      for (let step = 0; step < height; step++) {
        const x = 10 - height + step;
        field.wall(x, 8, x + 1, 10, step);
        field.blocks.fillBox([x, FLOOR + step, 8], [x + 1, FLOOR + step + 1, 10], material, {
          facing,
        });
      }
      const target = field.marker(13, 3, FLOOR + height);
      const walker = field.spawn(3, 3, { radius, climb: 0.5, drop: 0.5, target });
      field.runUntil(status, [walker], 600);
      field.agent(walker).goTo(3, FLOOR, 3);
      field.runUntil("arrived", [walker], 600);
    }
  }
});

Deno.test("each size takes the nearest gap that it fits", () => {
  const field = new Field();
  field.wall(16, 0, 17, 32, 5);
  field.wall(16, 4, 17, 5, 1, "empty");
  field.wall(16, 10, 17, 11, 2, "empty");
  field.wall(16, 16, 17, 18, 2, "empty");
  field.wall(16, 25, 17, 29, 4, "empty");
  const sizes = [[0.2, 0.8, 4], [0.3, 1.8, 10], [0.5, 2, 10], [0.9, 1.8, 16], [1.6, 3.5, 25]];
  for (const [radius, height, gap] of sizes) {
    const target = field.marker(20, 4);
    const walker = field.spawn(12.3, 4.2, { radius, height, target, speed: 6, reach: 2 });
    field.run(600, () => field.at(walker)[0] > 16.5);
    assertAlmostEquals(field.at(walker)[2], gap + Math.ceil(2 * radius) / 2, 0.5);
    field.runUntil("arrived", [walker]);
    field.world.despawn(walker);
  }
});

Deno.test("an agent drops through a hole that it just fits", () => {
  for (const radius of [0.3, 0.5]) {
    const field = new Field();
    field.blocks.fillBox([0, FLOOR + 2, 0], [32, FLOOR + 3, 32], "stone");
    field.blocks.edit(9, FLOOR + 2, 9, "empty");
    const walker = field.spawn(4.2, 6.9, { radius, target: field.marker(4, 4) }, FLOOR + 3);
    field.runUntil("arrived", [walker], 400);
    assertEquals(field.at(walker)[1], FLOOR);
  }
});

Deno.test("an agent leaves a block that is placed on it, by the shortest way", () => {
  const field = new Field();
  const walker = field.spawn(5.8, 5.5);
  field.wall(5, 5, 6, 6);
  field.run(1);
  assertAlmostEquals(field.at(walker)[0], 6.3, 0.01);
  assertEquals(field.at(walker).slice(1), [FLOOR, 5.5]);

  field.wall(0, 0, 32, 32, 9);
  field.run(1);
  assertEquals(field.at(walker)[1], FLOOR + 9);
});

Deno.test("an agent that is spawned in the air or under the ground, or loses its floor, lands", () => {
  const field = new Field();
  const agents = [field.spawn(3, 3, {}, 60), field.spawn(6, 6, {}, -9), field.spawn(9.5, 9.5)];
  field.blocks.fillBox([9, 1, 9], [10, FLOOR, 10], "empty");
  field.run(10);
  assert(field.agent(agents[0]).vy < -3);
  field.run(150);
  assertEquals(agents.map((agent) => field.at(agent)[1]), [FLOOR, FLOOR, 1]);
  field.blocks.edit(9, 0, 9, "empty");
  field.run(60);
  assertEquals(field.at(agents[2])[1], 0);
});

Deno.test("a game can teleport an agent, and knock it back, but not through a thin block", () => {
  const field = new Field();
  field.wall(0, 20, 32, 21, 3, "pane");
  const walker = field.spawn(3, 3, { target: field.marker(28, 3) });
  field.run(20);
  field.world.get(walker, Transform).setPosition([25, FLOOR, 10]);
  field.runUntil("arrived", [walker], 200);

  Object.assign(field.agent(walker), { vz: 400, vy: 5 });
  field.run(6);
  assert(field.at(walker)[1] > FLOOR && field.at(walker)[2] > 19 && field.at(walker)[2] < 20.2);
  field.runUntil("arrived", [walker], 500);
  assertEquals(field.arrivals.length, 2);
});

Deno.test("a knock takes an agent off a cliff, and other agents do not", () => {
  const field = new Field();
  field.wall(8, 8, 11, 11, 6);
  const agents = Array.from({ length: 40 }, () => field.spawn(9.5, 9.5, {}, FLOOR + 6));
  field.run(90);
  assert(agents.every((agent) => field.at(agent)[1] === FLOOR + 6));
  for (const agent of agents.slice(1)) field.world.despawn(agent);
  field.agent(agents[0]).vx = 45;
  field.run(90);
  assertEquals(field.at(agents[0])[1], FLOOR);
});

Deno.test("an agent swims across deep water at half its speed, unless it does not swim", () => {
  const field = new Field();
  field.blocks.fillBox([8, 1, 0], [14, FLOOR, 32], "water");
  const target = field.marker(18, 5);
  const swimmer = field.spawn(5, 5, { target });
  const other = field.spawn(5, 9, { target, swims: false });
  const sunk = field.spawn(10, 20, {}, 1);
  field.run(300, () => field.at(swimmer)[0] > 11);
  assertEquals(field.at(swimmer)[1], FLOOR - 1);
  assertAlmostEquals(field.agent(swimmer).vx, 1.5, 0.05);
  field.runUntil("arrived", [swimmer]);
  assertEquals([field.agent(other).status, field.at(other)[1]], ["blocked", FLOOR]);
  assertEquals(field.at(sunk)[1], FLOOR - 1);
});

Deno.test("an agent walks round a pond if that is quicker", () => {
  const field = new Field();
  field.blocks.fillBox([8, FLOOR - 1, 8], [20, FLOOR, 13], "water");
  const walker = field.spawn(5, 10.5, { target: field.marker(23, 10.5) });
  field.run(600, () => {
    assertEquals(field.at(walker)[1], FLOOR);
    return field.agent(walker).status === "arrived";
  });
});

Deno.test("in an endless world agents move alike anywhere, and only in loaded chunks", () => {
  const ticks = [0, -32, 1_000_000, -1_000_000].map((origin) => {
    const field = new Field({ chunks: Infinity });
    field.wall(origin, origin - 6, origin + 1, origin + 4);
    const target = field.marker(origin + 6.5, origin + 0.5);
    const near = field.spawn(origin - 6.5, origin + 0.5, { target });
    const far = field.spawn(origin + 40, origin, { target }, FLOOR + 5);
    const { warn } = console;
    const warnings: string[] = [];
    console.warn = (message) => warnings.push(message);
    try {
      field.run(2);
    } finally {
      console.warn = warn;
    }
    assertEquals(warnings.map((message) => message.includes("ChunkLoader")), [true]);
    assertEquals(field.agent(near).status, "unloaded");
    field.world.add(target, ChunkLoader({ radius: 16 }));
    const taken = field.runUntil("arrived", [near]);
    assertEquals([field.agent(far).status, field.at(far)[1]], ["unloaded", FLOOR + 5]);
    field.world.get(target, ChunkLoader).radius = 32;
    field.runUntil("arrived", [far]);
    return taken;
  });
  assertEquals(new Set(ticks).size, 1);
});

Deno.test("an agent whose point is not loaded stops at the edge, and goes on when it is", () => {
  const field = new Field({ chunks: Infinity });
  const loader = field.world.spawn([Transform, ChunkLoader({ radius: 0 })]);
  const agents = [field.spawn(12, 4), field.spawn(12, 8)];
  field.agent(agents[0]).goTo(20, FLOOR, 4);
  field.agent(agents[1]).goTo(5000, FLOOR, 8);
  field.runUntil("blocked", agents, 300);
  assert(agents.every((agent) => Math.floor(field.at(agent)[0]) === 15));
  field.world.get(loader, ChunkLoader).radius = 16;
  field.runUntil("arrived", [agents[0]], 200);
  assertEquals(field.agent(agents[1]).status, "moving");
});

Deno.test("a missing loader is a warning only if an agent has somewhere to go", () => {
  const { warn } = console;
  let warnings = 0;
  console.warn = () => warnings++;
  try {
    const field = new Field({ chunks: Infinity });
    const idle = field.spawn(0.5, 0.5);
    const target = field.marker(5.5, 0.5);
    field.spawn(2.5, 0.5, { target });
    field.world.despawn(target);
    field.run(2);
    assertEquals(warnings, 0);
    field.agent(idle).goTo(9, FLOOR, 9);
    field.run(2);
    assertEquals(warnings, 1);

    const emptied = new Field({ chunks: Infinity });
    const player = emptied.world.spawn([Transform, ChunkLoader({ radius: 0 })]);
    emptied.agent(emptied.spawn(0.5, 0.5)).goTo(9, FLOOR, 9);
    emptied.run(1);
    emptied.world.despawn(player);
    emptied.run(2);
    assertEquals(warnings, 1);
  } finally {
    console.warn = warn;
  }
});
