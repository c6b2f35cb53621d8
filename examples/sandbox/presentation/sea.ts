import type { GameRandom, Vec3, World } from "@basalt/core";
import { Assets } from "@basalt/render";
import { Daylight } from "@basalt/render/effects";
import { CircleGeometry } from "@basalt/render/three";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { backdrop, BOX, model, type Piece, piece } from "../../common/modelling.ts";
import { OVERVIEW } from "./view.ts";

const SEA_RADIUS = 550;

/** The blocks stand in a sea, among islets and under clouds. */
export function layOutSea(world: World): void {
  const { sizeX, sizeY, sizeZ } = world.resource(VoxelWorld);
  const random = world.transientRandom;
  const assets = world.resource(Assets);
  world.resource(Daylight).field = { min: [0, 0, 0], max: [sizeX, sizeY, sizeZ] };

  const disc = new CircleGeometry(SEA_RADIUS, 24).rotateX(-Math.PI / 2).toNonIndexed();
  const sea = model(
    piece(disc, 0x3b9bd0, 1, [0, -0.5, 0]),
    piece(BOX, 0x5cc4d8, [sizeX + 14, 0.4, sizeZ + 14], [0, -0.4, 0]),
    piece(BOX, 0xe9d6a0, [sizeX + 5, 0.4, sizeZ + 5], [0, -0.21, 0]),
    placeInRing(random, 16, [130, 230], islet),
  );
  const sky = model(placeInRing(random, 30, [90, 240], blockyCloud));
  const middle = Transform({ x: sizeX / 2, z: sizeZ / 2 });
  world.spawn([middle, backdrop(sea, assets.material("painted"))], { transient: true });
  world.spawn([middle, backdrop(sky, assets.material("cloud"))], { transient: true });
}

function placeInRing(
  random: GameRandom,
  count: number,
  [near, far]: readonly [number, number],
  make: (random: GameRandom, x: number, z: number) => Piece[],
): Piece[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = 2 * Math.PI * (index + random.next()) / count;
    const out = random.range(near, far);
    return make(random, out * Math.cos(angle), out * Math.sin(angle));
  }).flat();
}

function islet(random: GameRandom, x: number, z: number): Piece[] {
  const width = random.range(10, 22), height = random.range(3, 11);
  const stack = (size: number, top: number, shift: number) => [
    piece(BOX, 0x94979f, [size, top, size], [x + shift, top / 2, z - shift]),
    piece(BOX, 0x76bb49, [size, 1, size], [x + shift, top + 0.5, z - shift]),
  ];
  return [
    piece(BOX, 0xe9d6a0, [width + 6, 1.4, width + 6], [x, 0, z]),
    ...stack(width, height, 0),
    ...stack(width / 2, height + 4, random.range(-0.2, 0.2) * width),
  ];
}

function blockyCloud(random: GameRandom, x: number, z: number): Piece[] {
  // In a narrow window the overview looks down through this part of the sky.
  if (x * Math.sin(OVERVIEW.yaw) + z * Math.cos(OVERVIEW.yaw) > 0.85 * Math.hypot(x, z)) return [];
  const y = random.range(62, 80);
  return [0, 1, 2].map((layer) => {
    const size: Vec3 = [random.range(12, 26), 3, random.range(9, 18)];
    return piece(BOX, 0xc0c0c0, size, [
      x + random.range(-9, 9),
      y + layer,
      z + random.range(-6, 6),
    ]);
  });
}
