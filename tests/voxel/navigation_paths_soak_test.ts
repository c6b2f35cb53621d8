import { GameRandom } from "@basalt/core";
import {
  type NavigationAgent,
  type PathPoint,
  type Vec3,
  VoxelNavigation,
  type VoxelWorld,
} from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { apply, check, edits, SIZE, terrainSeed, worldOf } from "./worlds.ts";

const agents = fc.constantFrom<NavigationAgent>(
  {},
  {},
  { radius: 0.5, drop: 1 },
  { radius: 0, height: 0.6, climb: 0, drop: 40 },
  { radius: 0.8, height: 2.5, climb: 2.5, drop: 2 },
  { radius: 1.5, height: 1, climb: 4 },
);

/** The rules of walking, straight on the voxels. A place is the least corner of the agent's footprint. */
class PlainWalker {
  readonly width: number;
  readonly height: number;
  readonly places: Vec3[] = [];

  constructor(readonly blocks: VoxelWorld, readonly agent: Required<NavigationAgent>) {
    this.width = Math.max(1, Math.ceil(2 * agent.radius));
    this.height = Math.ceil(agent.height);
    for (let z = 0; z <= SIZE - this.width; z++) {
      for (let x = 0; x <= SIZE - this.width; x++) {
        for (let y = 1; y <= SIZE; y++) if (this.stands(x, y, z)) this.places.push([x, y, z]);
      }
    }
  }

  isFree(min: Vec3, max: Vec3): boolean {
    for (let y = Math.floor(min[1]); y < max[1]; y++) {
      for (let z = Math.floor(min[2]); z < max[2]; z++) {
        for (let x = Math.floor(min[0]); x < max[0]; x++) {
          if (this.blocks.isSolid(x, y, z)) return false;
        }
      }
    }
    return true;
  }

  fits(x: number, z: number, bottom: number, top: number): boolean {
    return this.isFree([x, bottom, z], [x + this.width, top, z + this.width]);
  }

  stands(x: number, y: number, z: number): boolean {
    return Math.min(x, z) >= 0 && Math.max(x, z) <= SIZE - this.width &&
      !this.fits(x, z, y - 1, y) && this.fits(x, z, y, y + this.height);
  }

  reach(start: Vec3): Set<string> {
    const seen = new Set([String(start)]);
    const queue = [start];
    const { climb, drop } = this.agent;
    for (const [x, y, z] of queue) {
      for (const [toX, toZ] of [[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]]) {
        for (let toY = Math.max(1, Math.ceil(y - drop)); toY <= y + climb; toY++) {
          const top = Math.max(y, toY) + this.height;
          const key = `${toX},${toY},${toZ}`;
          if (
            seen.has(key) || !this.stands(toX, toY, toZ) || !this.fits(x, z, y, top) ||
            !this.fits(toX, toZ, toY, top)
          ) continue;
          seen.add(key);
          queue.push([toX, toY, toZ]);
        }
      }
    }
    return seen;
  }

  centerOf([x, y, z]: Vec3): Vec3 {
    return [x + this.width / 2, y, z + this.width / 2];
  }

  /** Whether the agent's centre may be at a point: every place that it then touches must be allowed. */
  fitsAt([x, y, z]: Vec3, allowed: ReadonlySet<string>): boolean {
    const offset = (this.width - 1) / 2;
    const reach = Math.max(1 / 64, this.agent.radius - offset) - 2e-7;
    const touched = (at: number) => [-reach, reach].map((by) => Math.floor(at - offset + by));
    return touched(x).every((x) => touched(z).every((z) => allowed.has(`${x},${y},${z}`)));
  }

  /** How near the agent can get to a point, by trying each line in each cell that could bound it. */
  leastDistance(point: Vec3, allowed: ReadonlySet<string>): number {
    const offset = (this.width - 1) / 2;
    const margin = Math.max(1 / 64, this.agent.radius - offset);
    const linesIn = (cell: number, wanted: number) =>
      [0, margin, 1 - margin, 1].map((by) => cell + offset + by).concat(
        Math.floor(wanted - offset) === cell ? [wanted] : [],
      );
    let least = Infinity;
    for (const [cellX, y, cellZ] of this.places) {
      for (const x of linesIn(cellX, point[0])) {
        for (const z of linesIn(cellZ, point[2])) {
          const distance = distanceBetween([x, y, z], point);
          if (distance < least && this.fitsAt([x, y, z], allowed)) least = distance;
        }
      }
    }
    return least;
  }

  /** All along a path the agent's box must be out of the blocks, and on a walk it must be held up. */
  checkPath(path: readonly PathPoint[]): void {
    const { radius, height, climb, drop } = this.agent;
    const slim = Math.max(1e-3, radius - 1e-5);
    const broad = this.width / 2 + 0.5 + 1e-5;
    for (let index = 1; index < path.length; index++) {
      const from = path[index - 1];
      const to = path[index];
      const rise = to.y - from.y;
      const what = JSON.stringify([from, to]);
      const length = Math.hypot(to.x - from.x, to.z - from.z);
      const steps = Math.ceil(8 * (length + Math.abs(rise)));
      assertEquals(to.move, rise > 0 ? "climb" : rise < 0 ? "drop" : "walk", what);
      assert(rise === 0 ? length > 0 : length === 0 && rise <= climb && -rise <= drop, what);
      const isAtStep = from.move === "climb" || path[index + 1]?.move === "drop";
      for (let step = 0; step <= steps; step++) {
        const share = step / steps;
        const x = from.x + (to.x - from.x) * share;
        const y = from.y + rise * share;
        const z = from.z + (to.z - from.z) * share;
        assert(
          this.isFree([x - slim, y, z - slim], [x + slim, y + height, z + slim]),
          `through a block: ${what}`,
        );
        const support = isAtStep ? broad : this.width === 1 ? 1e-5 : this.width / 2;
        assert(
          rise !== 0 ||
            !this.isFree([x - support, y - 1, z - support], [x + support, y, z + support]),
          `over a pit: ${what}`,
        );
      }
    }
  }
}

const positionOf = ({ x, y, z }: PathPoint): Vec3 => [x, y, z];

function distanceBetween(one: Vec3, other: Vec3): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]);
}

/** Often on or near the edge of a cell or a tile. */
function awkwardPoint(random: GameRandom): Vec3 {
  const along = () =>
    [8 * random.int(0, 5), random.int(-3, SIZE + 3)][random.int(0, 2)] +
    [0, 0.5, random.range(-0.5, 0.5), random.range(-0.1, 0.1)][random.int(0, 4)];
  return [along(), random.range(8, 26), along()];
}

Deno.test("a path exists exactly when a plain search finds one, and keeps out of blocks and pits", () =>
  check(
    50,
    fc.property(terrainSeed, edits(40), agents, fc.nat(), (seed, made, agent, pickSeed) => {
      const blocks = worldOf(seed, made);
      const navigation = new VoxelNavigation(blocks, agent);
      const walker = new PlainWalker(blocks, navigation.agent);
      const { places } = walker;
      const random = new GameRandom(pickSeed);
      const area = navigation.polygons().reduce(
        (sum, [min, , max]) => sum + (max[0] - min[0]) * (max[2] - min[2]),
        0,
      );
      assertEquals(area, places.length);
      if (places.length === 0) return;
      for (let round = 0; round < 2; round++) {
        const start = places[random.int(0, places.length)];
        const reached = walker.reach(start);
        const from = walker.centerOf(start);
        for (let query = 0; query < 25; query++) {
          const goal = places[random.int(0, places.length)];
          const to = walker.centerOf(goal);
          const isReachable = reached.has(String(goal));
          const path = navigation.findPath(from, to);
          const partial = navigation.findPath(from, to, { partial: true })!;
          assertEquals([path !== undefined, navigation.isReachable(from, to)], [
            isReachable,
            isReachable,
          ]);
          walker.checkPath(partial);
          assertEquals(positionOf(partial[0]), from);
          const distanceOf = (point: Vec3) => Math.hypot(...point.map((at, axis) => at - to[axis]));
          const left = distanceOf(positionOf(partial.at(-1)!));
          if (path) assertEquals([path, left < 1e-6], [partial, true]);
          else {assert(
              places.every((place) =>
                !reached.has(String(place)) || distanceOf(walker.centerOf(place)) >= left - 1e-6
              ),
            );}
        }
      }
    }),
  ));

Deno.test("paths between any points on floors keep their centre out of the blocks", () =>
  check(
    25,
    fc.property(terrainSeed, edits(40), fc.nat(), (seed, made, pickSeed) => {
      const blocks = worldOf(seed, made);
      const navigation = new VoxelNavigation(blocks);
      const random = new GameRandom(pickSeed);
      const walker = new PlainWalker(blocks, { ...navigation.agent, radius: 0 });
      const { places } = walker;
      const within = () => [0.01, 0.3, 0.7, 0.99, random.range(0.01, 0.99)][random.int(0, 5)];
      for (let query = 0; query < 60 && places.length > 0; query++) {
        const [from, to] = [0, 1].map(() => places[random.int(0, places.length)]).map((
          [x, y, z],
        ): Vec3 => [x + within(), y + 0.5, z + within()]);
        const path = navigation.findPath(from, to, { partial: true })!;
        assertEquals(positionOf(path[0]), from.with(1, from[1] - 0.5));
        walker.checkPath(path);
      }
    }),
  ));

Deno.test("a walker that plans again at every step still arrives", () =>
  check(
    20,
    fc.property(
      fc.nat(99),
      edits(15),
      fc.constantFrom(0.05, 0.13, 0.4),
      fc.nat(),
      (seed, made, stride, pickSeed) => {
        const blocks = worldOf(seed, made);
        const navigation = new VoxelNavigation(blocks);
        const random = new GameRandom(pickSeed);
        const walker = new PlainWalker(blocks, navigation.agent);
        const { places } = walker;
        const [start, goal] = [0, 1].map(() =>
          walker.centerOf(places[random.int(0, places.length)])
        );
        let at = start;
        let plans = 0;
        for (
          let path = navigation.findPath(at, goal);
          path && path.length > 1;
          path = navigation.findPath(at, goal)
        ) {
          // A change of level is finished before planning again.
          const [from, to] = path.map(positionOf);
          const share = Math.min(1, stride / Math.hypot(to[0] - from[0], to[2] - from[2]));
          at = from.map((part, axis) => part + (to[axis] - part) * share) as Vec3;
          assert(++plans < 400 / stride, `stuck at ${at}, going from ${start} to ${goal}`);
        }
        if (navigation.isReachable(start, goal)) {
          assertAlmostEquals(Math.hypot(...at.map((part, axis) => part - goal[axis])), 0, 1e-5);
        }
      },
    ),
  ));

Deno.test("the nearest point is as near as any cell's centre, and can be stood on", () =>
  check(
    20,
    fc.property(terrainSeed, edits(20), agents, fc.nat(), (seed, made, agent, pickSeed) => {
      const blocks = worldOf(seed, made);
      const navigation = new VoxelNavigation(blocks, agent);
      const random = new GameRandom(pickSeed);
      const walker = new PlainWalker(blocks, navigation.agent);
      for (let query = 0; query < 20; query++) {
        const point = [0, 1, 2].map(() => random.range(-20, 52)) as Vec3;
        const nearest = navigation.nearestPoint(point);
        const distanceOf = (other: Vec3) =>
          Math.hypot(...other.map((at, axis) => at - point[axis]));
        assertEquals(nearest === undefined, walker.places.length === 0);
        if (!nearest) return;
        assert(
          walker.places.every((place) =>
            distanceOf(walker.centerOf(place)) >= distanceOf(nearest) - 1e-9
          ),
        );
        assertAlmostEquals(navigation.findPath(nearest, nearest)![0].y, nearest[1]);
        assertEquals(navigation.nearestPoint(point, distanceOf(nearest) - 0.01), undefined);
      }
    }),
  ));

Deno.test("the nearest point is the nearest of all where the agent fits", () =>
  check(
    25,
    fc.property(terrainSeed, edits(30), agents, fc.nat(), (seed, made, agent, pickSeed) => {
      const blocks = worldOf(seed, made);
      const navigation = new VoxelNavigation(blocks, agent);
      const walker = new PlainWalker(blocks, navigation.agent);
      const random = new GameRandom(pickSeed);
      const all = new Set(walker.places.map(String));
      for (let query = 0; query < 30 && all.size > 0; query++) {
        const point = awkwardPoint(random);
        const least = walker.leastDistance(point, all);
        const nearest = navigation.nearestPoint(point)!;
        assert(walker.fitsAt(nearest, all), `${nearest} for ${point}`);
        assertAlmostEquals(distanceBetween(nearest, point), least, 1e-6, `for ${point}`);
        assertEquals(navigation.nearestPoint(point, least + 1e-6), nearest);
      }
    }),
  ));

Deno.test("a partial path ends at the nearest of all the places that can be reached", () =>
  check(
    25,
    fc.property(terrainSeed, edits(30), agents, fc.nat(), (seed, made, agent, pickSeed) => {
      const blocks = worldOf(seed, made);
      const navigation = new VoxelNavigation(blocks, agent);
      const walker = new PlainWalker(blocks, navigation.agent);
      const random = new GameRandom(pickSeed);
      if (walker.places.length === 0) return;
      const start = walker.places[random.int(0, walker.places.length)];
      const reached = walker.reach(start);
      const from = walker.centerOf(start);
      for (let query = 0; query < 30; query++) {
        const to = awkwardPoint(random);
        if (navigation.isReachable(from, to)) continue;
        const snapped = navigation.findPath(to, to)?.[0];
        const goal = snapped ? positionOf(snapped) : to;
        const path = navigation.findPath(from, to, { partial: true })!;
        const end = positionOf(path.at(-1)!);
        const least = walker.leastDistance(goal, reached);
        walker.checkPath(path);
        assert(walker.fitsAt(end, reached), `${end} for ${to}`);
        assertAlmostEquals(distanceBetween(end, goal), least, 1e-6, `for ${to}`);
      }
    }),
  ));

Deno.test("following edits equals a whole bake, in its digest and in its paths", () =>
  check(
    60,
    fc.property(
      terrainSeed,
      fc.array(edits(4), { maxLength: 8 }),
      agents,
      (seed, batches, agent) => {
        const blocks = worldOf(seed);
        const followed = new VoxelNavigation(blocks, agent);
        const live = new VoxelNavigation(() => blocks, agent);
        const state = (
          navigation: VoxelNavigation,
        ) => [
          navigation.digest(),
          navigation.findPath([3, 30, 3], [29, 30, 27], { partial: true }),
        ];
        for (const batch of batches) {
          for (const edit of batch) apply(blocks, edit);
          followed.follow(blocks.drainChanges());
          const whole = state(new VoxelNavigation(blocks, agent));
          assertEquals([state(followed), state(live)], [whole, whole]);
        }
      },
    ),
  ));
