// Each run casts 1000 rays from eye height, above and below ground. Short rays are a player's block
// picks, mostly downward. Long rays are nearly horizontal lines of sight, and many leave the world.
import { GameRandom, type Vec3 } from "@basalt/core";
import { raycast, type VoxelWorld } from "@basalt/voxel";
import traceRay from "fast-voxel-raycast";
import { deepStrictEqual, ok } from "node:assert";
import { type BenchCase, compare } from "./harness.ts";
import { clearings, flatCopy, flatIndex, makeWorld, TERRAINS } from "./voxel_worlds.ts";

const COUNT = 1000;
const EYE_HEIGHT = 1.6;
const KINDS = {
  short: { range: 6, lowest: -1, highest: 0.3 },
  long: { range: 100, lowest: -0.15, highest: 0.15 },
};

interface Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

/** A shell of this around the world stops the peer's rays there, as Basalt's stop. */
const OUTSIDE = 0xffff;

// One function reads every world, so that V8 can inline it into the peer.
let cells: Uint16Array = new Uint16Array();
const getVoxel = (x: number, y: number, z: number): number => cells[flatIndex(x, y, z)];
const point: Vec3 = [0, 0, 0];
const normal: Vec3 = [0, 0, 0];

function basalt(blocks: VoxelWorld, rays: readonly Ray[], range: number): BenchCase {
  let total = 0;
  return {
    run() {
      for (const { origin, direction } of rays) {
        const hit = raycast(blocks, origin, direction, range);
        if (hit !== undefined) total += 3 * hit.material + hit.normal[1];
      }
    },
    checksum: () => total,
  };
}

function peer(flat: Uint16Array, rays: readonly Ray[], range: number): BenchCase {
  let total = 0;
  return {
    run() {
      cells = flat;
      for (const { origin, direction } of rays) {
        const material: number = traceRay(getVoxel, origin, direction, range, point, normal);
        if (material !== 0 && material !== OUTSIDE) total += 3 * material + normal[1];
      }
    },
    checksum: () => total,
  };
}

/** Checks that both hit the same face of the same voxel, and returns the checksum of one run. */
function checkHits(blocks: VoxelWorld, rays: readonly Ray[], range: number): number {
  let total = 0;
  for (const { origin, direction } of rays) {
    const hit = raycast(blocks, origin, direction, range);
    const material: number = traceRay(getVoxel, origin, direction, range, point, normal);
    const voxel = point.map((at, axis) => Math.floor(at - normal[axis] / 2));
    deepStrictEqual(
      hit && [hit.material, hit.voxel, hit.normal],
      material === 0 || material === OUTSIDE ? undefined : [material, voxel, normal],
    );
    if (hit) total += 3 * hit.material + hit.normal[1];
  }
  ok(total > COUNT, "too few rays hit anything");
  return total;
}

for (const [name, terrain] of Object.entries(TERRAINS)) {
  const blocks = makeWorld(terrain);
  const places = clearings(blocks);
  const flat = flatCopy(blocks, OUTSIDE);
  for (const [kind, { range, lowest, highest }] of Object.entries(KINDS)) {
    const random = new GameRandom(kind);
    const rays = Array.from({ length: COUNT }, (): Ray => {
      const [x, y, z] = random.pick(places);
      const yaw = random.range(0, 2 * Math.PI);
      return {
        origin: [x + random.next(), y + EYE_HEIGHT, z + random.next()],
        direction: [Math.cos(yaw), random.range(lowest, highest), Math.sin(yaw)],
      };
    });
    cells = flat;
    const perRun = checkHits(blocks, rays, range);
    compare(`${COUNT} ${kind} rays, ${name}`, (runs) => runs * perRun, {
      basalt: basalt(blocks, rays, range),
      "fast-raycast": peer(flat, rays, range),
    });
  }
}
