import {
  type GameBuilder,
  onEnter,
  Phases,
  schedule,
  Schedules,
  states,
  type World,
} from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { assertEquals, assertThrows } from "@std/assert";
import { installSpatialIndex, SpatialIndex, Transform, Velocity } from "../mod.ts";
import { bootTestBed, Hidden, ORIGIN, Player, Zombie } from "./fixtures_test.ts";

/** The whole number on the x axis at which the index has the player, if it has one. */
function indexedX(world: World): number | undefined {
  const index = world.resource(SpatialIndex);
  for (let x = 0; x < 200; x++) {
    if (index.nearest([x, 0, 0], 0.1, { having: [Player] }) !== undefined) return x;
  }
  return undefined;
}

/** Moves 1 m in each step. */
const RUNNER = [Player, Transform, Velocity({ vx: 60 })];

function teleport(world: World, x: number): void {
  world.get(world.single(Player), Transform).x = x;
}

Deno.test("all the rules of a step see its start, and everything after them sees the present", () => {
  const Status = states("Status", ["playing", "lost"]);
  const seen: Record<string, number | undefined> = {};
  const { frameStart, fixedUpdate, postPhysics, update } = Schedules;
  using bed = bootTestBed((game) => {
    game.addState(Status.playing).addSystem(Phases.activation, (world) => teleport(world, 10));
    for (const each of [frameStart, fixedUpdate, postPhysics, onEnter(Status.lost), update]) {
      game.addSystem(each, (world) => seen[each.name] = indexedX(world));
    }
  });
  bed.world.spawn(RUNNER);
  // The first query of the step comes after this write.
  bed.step((world) => teleport(world, 20), (world) => world.setState(Status.lost));
  assertEquals(seen, {
    frameStart: 0,
    fixedUpdate: 10,
    postPhysics: 10,
    "onEnter(Status.lost)": 21,
    update: 21,
  });
});

Deno.test("refresh shows the present to the rest of a step, or of a system outside one", () => {
  const seen: unknown[] = [];
  function moveAndLook(world: World): void {
    seen.push(indexedX(world));
    teleport(world, 10 * seen.length);
    world.resource(SpatialIndex).refresh();
    teleport(world, 100);
    seen.push(indexedX(world));
  }
  using bed = bootTestBed((game) => game.addSystem(Schedules.update, moveAndLook));
  bed.world.spawnMany(5, () => [Transform]);
  bed.step(
    (world) => world.spawn([Player, Transform]),
    moveAndLook,
    (world) => seen.push(indexedX(world)),
  );
  assertEquals(seen, [undefined, 10, 10, 100, 40]);
});

Deno.test("filters see the components that earlier systems of the step have changed", () => {
  using bed = bootTestBed();
  const [first, second] = bed.world.spawnMany(10, () => [Transform]);
  const hidden = () => bed.index.within(ORIGIN, 1, { having: [Hidden] });
  bed.world.add(second, Hidden);
  bed.step((world) => {
    world.add(first, Hidden);
    assertEquals(hidden(), [second]);
  }, () => assertEquals(hidden(), [first, second]));
});

Deno.test("each observer in a step sees the components as they are when it runs", () => {
  const counts: number[] = [];
  using bed = bootTestBed((game) =>
    game.observe(Hidden, {
      onAdd: () => counts.push(bed.index.within(ORIGIN, 1, { having: [Hidden] }).length),
    })
  );
  const crowd = bed.world.spawnMany(10, () => [Transform]);
  bed.step((world) => crowd.slice(0, 3).forEach((entity) => world.add(entity, Hidden)));
  assertEquals(counts, [1, 2, 3]);
});

Deno.test("an entity that regains its Transform is not found where an earlier step saw it", () => {
  using bed = bootTestBed();
  bed.world.spawnMany(5, () => [Transform]);
  const player = bed.world.spawn([Player, Transform({ x: 8 })]);
  bed.step();
  bed.world.remove(player, Transform);
  bed.step(
    (world) => world.add(player, Transform),
    (world) => assertEquals(indexedX(world), undefined),
  );
});

Deno.test("the host sees the present after a step that threw", () => {
  using bed = bootTestBed();
  bed.world.spawn(RUNNER);
  assertThrows(() => bed.step((world) => teleport(world, 5), (world) => world.single(Zombie)));
  assertEquals(indexedX(bed.world), 5);
});

Deno.test("a startup system finds what an earlier one spawned", () => {
  const seen: unknown[] = [];
  using _bed = bootTestBed((game) => {
    game.addSystem(Schedules.startup, (world) => seen.push(indexedX(world)))
      .addSystem(Schedules.startup, (world) => world.spawn([Player, Transform({ x: 4 })]))
      .addSystem(Schedules.startup, (world) => seen.push(indexedX(world)));
  });
  assertEquals(seen, [undefined, 4]);
});

Deno.test("the host sees each of its own writes", () => {
  using bed = bootTestBed();
  const player = bed.world.spawn(RUNNER);
  bed.step();
  assertEquals(indexedX(bed.world), 1);
  teleport(bed.world, 7);
  assertEquals(indexedX(bed.world), 7);
  bed.world.setParent(player, bed.world.spawn([Transform({ x: 30 })]));
  assertEquals(indexedX(bed.world), 37);
});

Deno.test("rules outside a step get the same answers after a restore, a load or a rewind", () => {
  const Status = states("Status", ["playing", "paused"]);
  const Turn = schedule("Turn");
  let seen: unknown[] = [];
  const look = (world: World) => void seen.push(indexedX(world));
  function install(game: GameBuilder): void {
    game.register({ Player, Zombie }).addState(Status.playing).addSystem(
      onEnter(Status.paused),
      look,
    )
      .addSystem(Turn, look).observe(Zombie, { onAdd: look });
  }
  function playOn({ game, world, step }: ReturnType<typeof bootTestBed>): unknown[] {
    seen = [];
    game.runSchedule(Turn);
    world.spawn([Zombie]);
    teleport(world, 50);
    world.setState(Status.paused);
    step(look);
    return seen;
  }
  using bed = bootTestBed(install);
  bed.world.spawn(RUNNER);
  for (let step = 0; step < 3; step++) bed.step(indexedX);
  const snapshot = bed.game.snapshot();
  const save = bed.game.save();
  const expected = [3, 3, 50, 50];
  assertEquals(playOn(bed), expected);
  bed.game.rewind(snapshot);
  assertEquals(playOn(bed), expected);
  bed.game.restore(snapshot);
  assertEquals(playOn(bed), expected);
  using loaded = bootTestBed(install);
  loaded.game.load(save);
  assertEquals(playOn(loaded), expected);
});

Deno.test("an onRestore hook that is listed before the index sees the restored world", () => {
  let seen: number | undefined;
  using bed = bootTestBed((game) => game.onRestore((world) => seen = indexedX(world)));
  bed.world.spawn(RUNNER);
  bed.step();
  const snapshot = bed.game.snapshot();
  bed.game.step(5);
  bed.game.restore(snapshot);
  assertEquals(seen, 1);
});

Deno.test("a step that threw leaves nothing for the same tick after a rewind", () => {
  let seen: number | undefined;
  using bed = bootTestBed((game) =>
    game.addSystem(Phases.activation, (world) => seen = indexedX(world))
  );
  bed.world.spawn(RUNNER);
  const snapshot = bed.game.snapshot();
  assertThrows(() => bed.step((world) => world.single(Zombie)));
  bed.game.rewind(snapshot);
  teleport(bed.world, 9);
  bed.step();
  assertEquals(seen, 9);
});

Deno.test("outside a step, whether presentation has asked changes no other answer", () => {
  const Turn = schedule("Turn");
  const Draw = schedule("Draw");
  for (const ask of [indexedX, () => {}]) {
    const seen: unknown[] = [];
    using bed = bootTestBed((game) => {
      game.addSystem(Draw, ask, { transient: true })
        .observe(Zombie, { onAdd: (world) => void ask(world) })
        .observe(Zombie, { onAdd: (world) => teleport(world, 3) })
        .observe(Zombie, { onAdd: (world) => seen.push(indexedX(world)) })
        .addSystem(Turn, (world) => {
          seen.push(indexedX(world));
          teleport(world, 1);
          seen.push(indexedX(world));
          world.runSchedule(Draw);
          teleport(world, 2);
          seen.push(indexedX(world));
          world.spawn([Zombie]);
        });
    });
    bed.world.spawn(RUNNER);
    bed.game.runSchedule(Turn);
    assertEquals(seen, [0, 0, 2, 3]);
  }
});

Deno.test("a rule that a test runs alone sees the present", () => {
  using game = TestGame.headless({ features: [installSpatialIndex()] });
  game.world.spawn([Player, Transform]);
  game.step();
  teleport(game.world, 6);
  let seen: number | undefined;
  game.runSystem((world) => seen = indexedX(world));
  assertEquals(seen, 6);
});
