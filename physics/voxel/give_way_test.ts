import type { Entity, Vec3 } from "@basalt/core";
import { Transform } from "@basalt/scene";
import type { VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import { assertNear } from "../fixtures_test.ts";
import { Character } from "../mod.ts";
import { spaceOf } from "../physics.ts";
import { followPath } from "./mod.ts";
import { FLOOR, inRows, passage, TrafficScene, Trip } from "./traffic_fixtures_test.ts";

const WEST: Vec3 = [21.5, FLOOR, 24.5];
const EAST: Vec3 = [27.5, FLOOR, 24.5];
const IN_DOOR: Vec3 = [24.5, FLOOR, 24.5];
const open = (): void => {};

const trafficOf = (scene: TrafficScene) => spaceOf("test", scene.physics).traffic;

/** All must arrive in time, on the floor, and with no two ever inside each other. */
function assertAllArrive(scene: TrafficScene, seconds: number): void {
  const taken = scene.run(seconds, () => {
    const places = scene.world.query(Character).entities().map((each) => scene.positionOf(each));
    places.forEach(([x, y, z], index) => {
      assert(Math.abs(y - FLOOR) < 0.05, "one has left the floor");
      for (const [otherX, , otherZ] of places.slice(0, index)) {
        assert(Math.hypot(x - otherX, z - otherZ) > 0.599, "two overlap");
      }
    });
  });
  assert(taken < Infinity, `${scene.travellers().length} did not arrive`);
}

function sendGroups(scene: TrafficScene, eastward: number, westward: number, length: number): void {
  for (let index = 0; index < eastward; index++) {
    scene.send(inRows(index, 22, -1, 1), inRows(index, 31 + length, -1, 1.5));
  }
  for (let index = 0; index < westward; index++) {
    scene.send(inRows(index, 26 + length, 1, 1), inRows(index, 18, 1, 1.5));
  }
}

Deno.test("two that meet head-on both pass, in the open and in a door, and are then forgotten", () => {
  for (const build of [open, passage(1)]) {
    using scene = new TrafficScene(build);
    scene.send(WEST, EAST);
    scene.send(EAST, WEST);
    assertAllArrive(scene, 3.5);
    assertEquals(trafficOf(scene), undefined);
  }
});

for (
  const [name, eastward, westward, length, seconds] of [
    ["ten pass a door in one direction", 10, 0, 1, 8],
    ["five each way pass a door", 5, 5, 1, 10],
    ["three each way pass a corridor", 3, 3, 5, 16],
  ] as const
) {
  Deno.test(name, () => {
    using scene = new TrafficScene(passage(length));
    sendGroups(scene, eastward, westward, length);
    assertAllArrive(scene, seconds);
  });
}

Deno.test("one walks round a row of characters that stand still, and does not move them", () => {
  using scene = new TrafficScene(open);
  const places = [-2, -1, 0, 1, 2].map((index): Vec3 => [24.5, FLOOR, 24.5 + 0.7 * index]);
  const row = places.map((place) => scene.spawn(place, new Character()));
  scene.send(WEST, EAST);
  assertAllArrive(scene, 3);
  row.forEach((entity, index) => assertNear(scene.positionOf(entity), places[index], 0.03));
});

Deno.test("they wait for one that stands in the only door, and pass once it has gone", () => {
  using scene = new TrafficScene(passage(1));
  const post: Vec3 = [24.1, FLOOR, 24.5];
  const guard = scene.spawn(post, new Character());
  // They reach the door together from either side.
  for (const side of [-1, 1]) scene.send([23, FLOOR, 24.5 + side], [28, FLOOR, 24.5 - side]);
  assertEquals(scene.run(3), Infinity);
  assertNear(scene.positionOf(guard), post, 0.03);
  scene.world.despawn(guard);
  assertAllArrive(scene, 5);
});

Deno.test("one whose path has ended in the door steps aside, and goes back", () => {
  using scene = new TrafficScene(passage(1));
  scene.send(IN_DOOR, IN_DOOR);
  scene.send(WEST, EAST);
  assertAllArrive(scene, 5);
});

Deno.test("one backs out of a corridor for a character that walks on with no path", () => {
  using scene = new TrafficScene(passage(3));
  const player = scene.spawn([28.5, FLOOR, 24.5], new Character());
  scene.world.get(player, Character).walk(-2, 0);
  scene.send(WEST, [30, FLOOR, 24.5]);
  assertAllArrive(scene, 7);
  assert(scene.positionOf(player)[0] < 23);
});

Deno.test("one that cannot back out of a dead end goes first, whichever was obstructed first", () => {
  const deadEnd: Vec3 = [27.5, FLOOR, 24.5];
  const trips: [Vec3, Vec3][] = [[[23, FLOOR, 24.5], deadEnd], [deadEnd, [20, FLOOR, 22]]];
  for (const order of [trips, trips.toReversed()]) {
    using scene = new TrafficScene((blocks: VoxelWorld) => {
      passage(5)(blocks);
      blocks.fillBox([28, FLOOR, 24], [29, FLOOR + 2, 25], "stone");
    });
    for (const [from, to] of order) scene.send(from, to);
    assertAllArrive(scene, 4);
  }
});

Deno.test("none steps off a bridge, or into water, to give way", () => {
  for (const material of ["empty", "water"]) {
    using scene = new TrafficScene((blocks) => {
      blocks.fillBox([23, material === "water" ? FLOOR - 1 : 0, 0], [26, FLOOR, 48], material);
      blocks.fillBox([23, 0, 24], [26, FLOOR, 25], "stone");
    });
    scene.send([21.5, FLOOR, 24.4], [27.5, FLOOR, 24.4]);
    scene.send([27.5, FLOOR, 24.6], [21.5, FLOOR, 24.6]);
    assertAllArrive(scene, 5);
  }
});

Deno.test("one that meets a standing character on a bridge does not slide off", () => {
  using scene = new TrafficScene((blocks) => {
    blocks.fillBox([23, 0, 0], [26, FLOOR, 48], "empty");
    blocks.fillBox([23, 0, 24], [26, FLOOR, 25], "stone");
  });
  scene.spawn([24.5, FLOOR, 24.5], new Character());
  const walker = scene.send([21.5, FLOOR, 24.3], [27.5, FLOOR, 24.3]);
  scene.run(2, () => assert(Math.abs(scene.positionOf(walker)[2] - 24.5) < 0.5, "it overhangs"));
});

Deno.test("a brush in passing, and a chase that has reached its prey, add no state", () => {
  using scene = new TrafficScene(open);
  scene.spawn([24.5, FLOOR, 25], new Character());
  const passer = scene.send(WEST, EAST);
  const prey = scene.spawn([24.5, FLOOR, 10], new Character());
  const chaser = scene.send([21.5, FLOOR, 10], [24.5, FLOOR, 10]);
  const bumpers = new Set<Entity>();
  scene.run(2, () => {
    assertEquals(trafficOf(scene), undefined);
    if (scene.world.get(passer, Character).bumps.length > 0) bumpers.add(passer);
  });
  assertEquals([...bumpers], [passer]);
  assertEquals(scene.travellers(), [chaser]);
  assertEquals(scene.world.get(chaser, Character).bumps, [prey]);
});

Deno.test("of several with one goal, all pass the door, and the first to arrive keeps the goal", () => {
  using scene = new TrafficScene(passage(1));
  const group = [0, 1, 2, 3, 4, 5].map((index) => scene.send(inRows(index, 22, -1, 1), EAST));
  scene.run(4);
  const late = scene.travellers();
  assertEquals(late.length, 5);
  scene.run(2, () => assertEquals(scene.travellers(), late));
  for (const entity of group) assert(scene.positionOf(entity)[0] > 25.3);
});

Deno.test("a jam goes on in the same way from a snapshot or a save", () => {
  using scene = new TrafficScene(passage(2));
  using loaded = new TrafficScene(passage(2));
  const { game } = scene;
  sendGroups(scene, 3, 3, 2);
  game.step(70);
  assert([...trafficOf(scene)!.followers.values()].some(({ leaders }) => leaders.length > 0));
  const snapshot = game.snapshot();
  loaded.game.load(game.save());
  game.step(90);
  const digest = game.digest();
  for (const other of [game, game, loaded.game]) {
    if (other === game) game.restore(snapshot);
    other.step(90);
    assertEquals(other.digest(), digest);
  }
  game.restore(snapshot);
  const before = game.digest();
  trafficOf(scene)!.nextRank++;
  assertNotEquals(game.digest(), before);
});

Deno.test("the rest get through when some are despawned, teleported or taken off their paths", () => {
  using scene = new TrafficScene(passage(2));
  sendGroups(scene, 3, 3, 2);
  scene.game.step(70);
  const { world } = scene;
  const [first, second, third] = trafficOf(scene)!.followers.keys();
  world.despawn(first);
  for (const [entity, z] of [[second, 5], [third, 8]] as const) {
    world.remove(entity, Trip);
    world.get(entity, Character).walk(0, 0);
    Object.assign(world.get(entity, Transform), { x: 5, z });
  }
  assertAllArrive(scene, 8);
  assertEquals(trafficOf(scene), undefined);
});

function isStalled(scene: TrafficScene, entity: Entity): boolean {
  return trafficOf(scene)?.followers.get(entity)?.isStalled ?? false;
}

function stepUntil(scene: TrafficScene, isDone: () => boolean): void {
  for (let step = 0; !isDone(); step++) {
    assert(step < 300, "it never happens");
    scene.game.step();
  }
}

Deno.test("one is stalled no longer once it moves on", () => {
  using scene = new TrafficScene(passage(1));
  const guard = scene.spawn(IN_DOOR, new Character());
  const walker = scene.send(WEST, EAST);
  stepUntil(scene, () => isStalled(scene, walker));
  scene.world.despawn(guard);
  scene.game.step(15);
  assert(!isStalled(scene, walker));
});

Deno.test("one is stalled no longer once it gives way, or the other does", () => {
  for (const isPushed of [true, false]) {
    using scene = new TrafficScene(passage(3));
    const post: Vec3 = [25.5, FLOOR, 24.5];
    const other = isPushed ? scene.spawn(post, new Character()) : scene.send(post, post);
    const walker = scene.send(WEST, [30, FLOOR, 24.5]);
    stepUntil(scene, () => isStalled(scene, walker));
    if (isPushed) scene.world.get(other, Character).walk(-2, 0);
    stepUntil(
      scene,
      () => !!trafficOf(scene)?.followers.get(isPushed ? walker : other)?.leaders[0],
    );
    assert(!isStalled(scene, walker));
  }
});

Deno.test("one is stalled no longer once only those that take turns are in its way", () => {
  using scene = new TrafficScene(passage(3));
  const guard = scene.spawn([25.5, FLOOR, 24.5], new Character());
  const walker = scene.send(WEST, [30, FLOOR, 24.5]);
  stepUntil(scene, () => isStalled(scene, walker));
  // The guard becomes a follower that is not stalled, and the walker looks again at once.
  const { followers } = trafficOf(scene)!;
  const follower = followers.get(walker)!;
  followers.set(guard, { ...structuredClone(follower), isStalled: false });
  follower.retryTime = 0;
  scene.game.step();
  assert(!isStalled(scene, walker));
});

Deno.test("a missing path is refused, and the message says where it may have come from", () => {
  using scene = new TrafficScene(open);
  const walker = scene.spawn(WEST, new Character());
  assertThrows(() => followPath(scene.world, walker, undefined!, 3), Error, "findPath");
});
