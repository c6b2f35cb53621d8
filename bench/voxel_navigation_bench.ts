// A full bake, one edit, and path queries between clearings above and below ground. An edit places
// a block at head height over a clearing, or removes it again.
import type { Vec3 } from "@basalt/core";
import { Voxels, type VoxelWorld } from "@basalt/voxel";
import { ok, strictEqual } from "node:assert";
import { type BenchCase, compare, sum } from "./harness.ts";
import {
  basalt,
  navcat,
  type Navigator,
  recastNavigation,
  type Waypoint,
} from "./voxel_navigators.ts";
import { clearings, makeWorld, TERRAINS } from "./voxel_worlds.ts";

type Library = (blocks: VoxelWorld) => Navigator;
type Route = readonly [from: Vec3, to: Vec3];

const LIBRARIES: Record<string, Library> = { basalt, navcat, recast: recastNavigation };
const SITES = 16;
const PATHS = 50;

function mapValues<From, To>(
  record: Record<string, From>,
  map: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(record).map(([name, value]) => [name, map(value, name)]),
  );
}

function baked(library: Library, blocks: VoxelWorld): Navigator {
  const navigator = library(blocks);
  navigator.bake();
  return navigator;
}

const middleOf = ([x, y, z]: Vec3): Vec3 => [x + 0.5, y, z + 0.5];

function canStand(navigator: Navigator, site: Vec3): boolean {
  const point = middleOf(site);
  const found = navigator.nearest(point);
  return found !== undefined && Math.hypot(found[0] - point[0], found[2] - point[2]) < 0.01;
}

function countOpen(navigator: Navigator, sites: readonly Vec3[]): number {
  return sites.filter((site) => canStand(navigator, site)).length;
}

/** It gets a world and a mesh of its own, since it may stop with a block in place. */
function editor(library: Library, blocks: VoxelWorld, sites: readonly Vec3[]): BenchCase {
  const navigator = baked(library, blocks);
  const edits = sites.flatMap(([x, y, z]) =>
    [Voxels.stone, Voxels.empty].map((material) => {
      blocks.edit(x, y + 1, z, material);
      return navigator.prepare({ voxel: [x, y + 1, z], material });
    })
  );
  edits.forEach((edit, index) => {
    edit();
    strictEqual(
      canStand(navigator, sites[index >> 1]),
      index % 2 === 1,
      `${library.name} missed an edit`,
    );
  });
  let done = 0;
  return { run: () => edits[done++ % edits.length](), checksum: () => countOpen(navigator, sites) };
}

/** As seen from above, since the peers' paths leave out the climbs. */
function lengthOf(path: readonly Waypoint[]): number {
  const places = path.map((point) =>
    "position" in point ? [point.position[0], point.position[2]] : [point.x, point.z]
  );
  return sum(places.slice(1).map(([x, z], at) => Math.hypot(x - places[at][0], z - places[at][1])));
}

/**
 * Routes that every library finds. The peers miss some steep cave entrances, and a failed search is
 * slow.
 */
function pickRoutes(navigators: Record<string, Navigator>, places: readonly Vec3[]): Route[] {
  const routes = places.slice(1, 1 + 6 * PATHS).map((
    to,
    index,
  ): Route => [middleOf(places[index]), middleOf(to)])
    .filter((route) => Object.values(navigators).every(({ findPath }) => findPath(...route)))
    .slice(0, PATHS);
  strictEqual(routes.length, PATHS);
  const lengths = mapValues(
    navigators,
    ({ findPath }) => sum(routes.map((route) => lengthOf(findPath(...route)!))),
  );
  ok(
    lengths.basalt < 1.1 * Math.min(...Object.values(lengths)),
    `Basalt's paths are too long: ${JSON.stringify(lengths)}`,
  );
  return routes;
}

function pathFinder({ findPath }: Navigator, routes: readonly Route[]): BenchCase {
  let found = 0;
  return {
    run() {
      for (const [from, to] of routes) if (findPath(from, to)) found++;
    },
    checksum: () => found,
  };
}

for (const [name, terrain] of Object.entries(TERRAINS)) {
  const blocks = makeWorld(terrain);
  const places = clearings(blocks);
  const sites = places.slice(0, SITES);
  const navigators = mapValues(LIBRARIES, (library) => baked(library, blocks));
  const routes = pickRoutes(navigators, places);
  compare(
    `navigation bake, ${name}`,
    () => SITES,
    mapValues(navigators, (navigator, library) => ({
      run: navigator.bake,
      checksum: () => countOpen(navigator, sites),
      isSlow: library !== "basalt",
    })),
  );
  compare(
    `navigation edit, ${name}`,
    (runs) => SITES - runs % 2,
    mapValues(LIBRARIES, (library) => editor(library, makeWorld(terrain), sites)),
  );
  compare(
    `${PATHS} paths, ${name}`,
    (runs) => runs * PATHS,
    mapValues(navigators, (navigator) => pathFinder(navigator, routes)),
  );
}
