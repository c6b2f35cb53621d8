import { GameRandom } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { ChunkLoader, VoxelWorld } from "../../mod.ts";
import { Field, type FieldOptions, FLOOR, materials } from "../fixtures.ts";
import { CrowdAgent, CrowdStats } from "../mod.ts";
import { Routes } from "./routes.ts";

Deno.test("the searches of a tick keep to their steps, and all have their turn", () => {
  const field = new Field({ chunks: 4, searchSteps: 500 });
  const agents = Array.from(
    { length: 20 },
    (_, index) => field.spawn(2, 2 + 3 * index, { target: field.marker(60, 60 - 3 * index) }),
  );
  field.run(2);
  assertEquals({ ...field.world.resource(CrowdStats), steps: 0 }, {
    searches: 20,
    steps: 0,
    waiting: 20,
  });
  field.run(80, () => {
    assert(field.world.resource(CrowdStats).steps <= 500 + 256);
    return agents.every((agent) => field.at(agent)[0] > 2);
  });
});

Deno.test("a search costs the same for many agents as for their corners, and nothing once done", () => {
  const stepsFor = (spacing: number): number => {
    const field = new Field({ chunks: 4 });
    const target = field.marker(50, 50);
    for (let z = 4; z <= 16; z += spacing) {
      for (let x = 4; x <= 16; x += spacing) field.spawn(x, z, { target, speed: 0 });
    }
    const stats = field.world.resource(CrowdStats);
    let steps = 0;
    field.run(5, () => (steps += stats.steps) > 0 && stats.steps === 0);
    // Neither a jump nor a block that stops nobody starts it again.
    field.world.get(target, Transform).y += 1;
    field.blocks.edit(30, FLOOR, 30, "torch");
    field.run(1);
    assertEquals(field.world.resource(CrowdStats).steps, 0);
    return steps;
  };
  assertEquals(stepsFor(1), stepsFor(12));
});

Deno.test("a search that takes many ticks ends although its target moves and blocks change", () => {
  const field = new Field({ chunks: 6, searchSteps: 200 });
  const target = field.marker(80, 80);
  field.wall(40, 8, 41, 96);
  const far = field.spawn(30, 80, { target });
  field.run(300, () => {
    field.world.get(target, Transform).x = 80 + field.world.tick % 3;
    field.blocks.edit(75, FLOOR, 75, field.world.tick % 2 ? "stone" : "empty");
    return field.at(far)[2] < 79;
  });
});

Deno.test("a near agent keeps up with its target while the search for a trapped one runs", () => {
  const field = new Field({ chunks: 12, searchSteps: 300 });
  field.hut(180, 180, 3);
  const target = field.marker(20.5, 20.5);
  field.spawn(181.5, 181.5, { target });
  const near = field.spawn(18.5, 20.5, { target, speed: 9 });
  field.wall(16, 22, 24, 23);
  field.run(5);
  field.world.get(target, Transform).z = 24.5;
  field.run(100, () => field.distance(near, target) < 1.1);
  assertEquals(field.world.resource(CrowdStats).waiting, 1);
});

Deno.test("agents that are sent to a moving point do not stop for each new search", () => {
  const field = new Field({ chunks: 6, searchSteps: 200 });
  const walker = field.spawn(4, 4);
  let stops = 0;
  for (let tick = 0; tick < 120; tick++) {
    field.agent(walker).goTo(80, FLOOR, 60 + tick / 6);
    field.run(1);
    if (tick > 30) stops += field.world.resource(CrowdStats).waiting;
  }
  assertEquals(stops, 0);
  assert(field.at(walker)[0] > 6);
});

Deno.test("an agent beyond the range heads straight for its target, until a search covers it", () => {
  const field = new Field({ chunks: 4, range: 16 });
  field.wall(50, 2, 51, 9);
  field.wall(8, 20, 9, 40);
  const target = field.marker(60, 5);
  const free = field.spawn(24, 5, { target, speed: 9 });
  const stuck = field.spawn(6, 30, { target: field.marker(60, 30) });
  field.runUntil("arrived", [free], 400);
  assertEquals([field.agent(stuck).status, field.agent(stuck).obstacle?.[0]], ["blocked", 8]);
});

/** A chase with slow searches, in which the target moves and blocks change in most ticks. */
function busyField(options: FieldOptions): Field {
  const field = new Field({ ...options, searchSteps: 150 });
  const target = field.marker(24, 24);
  field.world.add(target, ChunkLoader({ radius: 10 }));
  field.hut(5, 20, 5);
  field.spawnGroup(4, 8, 8, { target });
  field.spawn(7.5, 22.5, { target });
  field.spawn(20, 8, { target, radius: 0.8 });
  field.agent(field.spawn(28, 8)).goTo(7.5, FLOOR, 22.5);
  return field;
}

function disturb({ world, blocks }: Field): void {
  const random = new GameRandom(world.tick);
  const target = world.get(world.query(ChunkLoader).single(), Transform);
  if (random.chance(0.3)) target.x = random.range(12, 36);
  const material = random.pick(["stone", "stairs", "water", "empty"]);
  const [x, z] = [random.int(4, 28), random.int(4, 28)];
  if (random.chance(0.7)) blocks.fillBox([x, FLOOR, z], [x + 2, FLOOR + 2, z + 1], material);
}

for (const chunks of [3, Infinity]) {
  Deno.test(`a load or a rewind in any tick continues bit for bit, ${chunks} chunks wide`, () => {
    const steady = busyField({ chunks });
    const rewound = busyField({ chunks });
    let loaded = busyField({ chunks });
    const seen = new Set<string>();
    for (let tick = 0; tick < 40; tick++) {
      const before = rewound.game.snapshot();
      rewound.wall(10, 10, 20, 11);
      rewound.game.step();
      rewound.game.rewind(before);
      // Some saves are taken after an edit that no step has seen.
      if (tick % 2 === 0) [steady, rewound, loaded].forEach(disturb);
      const save = loaded.game.save();
      if (tick % 3 === 0) loaded = new Field({ chunks, searchSteps: 150 });
      loaded.game.load(save);
      if (tick % 2 === 1) [steady, rewound, loaded].forEach(disturb);
      for (const field of [steady, rewound, loaded]) field.run(1);
      assertEquals(loaded.game.digest(), steady.game.digest());
      assertEquals(rewound.game.digest(), steady.game.digest());
      for (const route of steady.world.resource(Routes).encode()) {
        Object.keys(route).forEach((key) => seen.add(key));
        if (route.current.edited.length > 0) seen.add("edited");
      }
    }
    assertEquals([...seen].sort(), ["current", "edited", "id", "nearby", "previous"]);
  });
}

Deno.test("a save holds a few numbers for a search, however far it has spread", () => {
  const field = new Field({ chunks: 8 });
  const agent = field.spawn(4, 4);
  field.hut(2, 2, 5);
  field.run(1);
  const idle = field.game.save().length;
  field.agent(agent).target = field.marker(64, 64);
  field.runUntil("blocked", [agent]);
  assert(field.world.resource(Routes).encode()[0].current.steps > 16_000);
  assert(field.game.save().length < idle + 600);
});

Deno.test("agents follow a world that replaces theirs, and can be saved just after", () => {
  const field = new Field();
  const walker = field.spawn(4, 4, { target: field.marker(12, 4) });
  field.run(10);
  field.world.insert(new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, materials }));
  field.blocks.fillBox([0, 0, 0], [16, FLOOR, 16], "stone");
  field.wall(8, 0, 9, 10);
  const other = new Field();
  other.game.load(field.game.save());
  assertEquals(other.runUntil("arrived", [walker]), field.runUntil("arrived", [walker]));
  assertEquals(other.game.digest(), field.game.digest());
  assertEquals(other.world.query(CrowdAgent).count(), 1);
});

Deno.test("a malformed search is refused", () => {
  const field = new Field();
  field.spawn(4, 4, { target: field.marker(12, 4) });
  field.run(1);
  const [route] = field.world.resource(Routes).encode();
  Routes.decode([route]);
  const faults = [{ steps: 1e12 }, { bounds: [0, 0, 1e5, 1] }, { edited: [[0, Int16Array.of(9)]] }];
  for (const fault of faults) {
    const current = { ...route.current, ...fault as object };
    assertThrows(() => Routes.decode([{ ...route, current }]), Error, "malformed");
  }
});
