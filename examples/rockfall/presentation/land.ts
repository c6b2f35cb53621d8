import type { Bundle, Entity, GameRandom, Vec3, World } from "@basalt/core";
import { Assets, type Attach } from "@basalt/render";
import type { DaylightOptions } from "@basalt/render/effects";
import { MathUtils } from "@basalt/render/three";
import { Renderable, Transform } from "@basalt/scene";
import { cloud, painted } from "../../common/assets.ts";
import { aspectOf, cornersOf, fitCamera } from "../../common/framing.ts";
import { backdrop, facet, mix, model, type Piece, piece, prism } from "../../common/modelling.ts";
import { groundHeight, HALF_WIDTH, SLOPE_RISE, SLOPE_RUN, STRIP_DEPTH } from "../field.ts";
import type { Scenery } from "../shared.ts";

/** Late afternoon in the mountains. */
export const DAYLIGHT: DaylightOptions = {
  noonSun: [-0.75, 0.85, 0.35],
  colors: {
    day: {
      sky: [[-0.2, 0xf3d9c0], [-0.09, 0xf8dcb8], [0.02, 0xb5d2ea], [0.2, 0x5f9fe0], [1, 0x2f66bd]],
      fog: 0xdcd3d6,
      light: 0xffe6c0,
      ambient: [0xbfd2ff, 0xa08c78],
    },
  },
  field: { min: [-22, 0, -SLOPE_RUN - 4], max: [22, SLOPE_RISE + 4, STRIP_DEPTH] },
  fog: { near: 14, far: 250 },
};

/** A tall window looks down more steeply, which spreads the slope over its height. */
const WIDE = { aspect: 1.2, pitch: -0.33, fov: 0.8 } as const;
const TALL = { aspect: 0.45, pitch: -0.62, fov: 1.25 } as const;

/** Just above where the rules remove a fallen rock. */
const LAKE_Y = -6;

/** The strip with room for a jump, and the top of the slope with room for a rock. */
const OUTLINE = [
  ...cornersOf([-HALF_WIDTH, 0, 0], [HALF_WIDTH, 3, STRIP_DEPTH]),
  ...cornersOf([-HALF_WIDTH, SLOPE_RISE, -SLOPE_RUN], [HALF_WIDTH, SLOPE_RISE + 3, -SLOPE_RUN]),
];

const PLANTS = [
  { mesh: "pine", count: 90, size: 2.1 },
  { mesh: "boulder", count: 30, size: 1.5 },
] as const;

export function layOutLand(world: World): void {
  const random = world.transientRandom;
  const assets = world.resource(Assets);
  const ground = model(mountainside(random), lake(random), peaks(random));
  const land: Bundle[] = [
    [Transform, backdrop(ground, assets.material("painted"))],
    [Transform, backdrop(model(cloudsAbove(random)), assets.material("cloud"))],
    ...plants(random),
    ...rubble(random),
  ];
  for (const parts of land) world.spawn(parts, { transient: true });
}

export function frameField(world: World): void {
  const tallness = MathUtils.clamp(
    MathUtils.inverseLerp(WIDE.aspect, TALL.aspect, aspectOf(world)),
    0,
    1,
  );
  fitCamera(world, OUTLINE, {
    yaw: 0,
    pitch: MathUtils.lerp(WIDE.pitch, TALL.pitch, tallness),
    fov: MathUtils.lerp(WIDE.fov, TALL.fov, tallness),
  });
}

/** Walls are rows of blocks, and the strip is a deck of planks. The slope is part of the mountain. */
export function dressScenery(_world: World, _box: Entity, scenery: Scenery, attach: Attach): void {
  const { kind, size: [width, height, length] } = scenery;
  if (kind === "slope") return;
  const count = Math.round(length / (kind === "wall" ? 1.5 : 0.6));
  const scaleZ = length / count;
  for (let index = 0; index < count; index++) {
    const z = (index + 0.5) * scaleZ - length / 2;
    const tone = index * 0.618 % 1;
    const [y, color] = kind === "wall"
      ? [-0.25 * tone, mix(0xb9ada0, 0xd8cdbb, tone)]
      : [0, mix(0x9a6a3e, 0xb9854f, tone)];
    attach([
      Transform({ y, z, scaleX: width, scaleY: height, scaleZ }),
      Renderable.from({ mesh: "box", color }),
    ]);
  }
}

function plants(random: GameRandom): Bundle[] {
  return PLANTS.flatMap(({ mesh, count, size }) =>
    Array.from({ length: count }, (_, index): Bundle => {
      const x = (index % 2 ? 1 : -1) * (WALL_EDGE + 2 + 42 * random.next() ** 1.6);
      const z = random.range(-SLOPE_RUN - 5, STRIP_DEPTH - 2);
      const yaw = random.range(0, 7);
      return [
        Transform.from({ x, y: heightAt(x, z), z, yaw, scale: size * random.range(0.6, 1.2) }),
        painted(mesh, mix(0xffffff, 0xd8d0a0, random.next())),
      ];
    })
  );
}

/** The crag that the rocks break from. */
function rubble(random: GameRandom): Bundle[] {
  return [-8, -5, -2, 1.5, 5, 8].map((x) => {
    const scale = random.range(5.5, 7) - Math.abs(x) / 4;
    const z = -SLOPE_RUN - scale / 2;
    return [
      Transform.from({ x, y: SLOPE_RISE, z, yaw: random.range(0, 7), scale }),
      painted("boulder", 0xe0d0c8),
    ];
  });
}

/** The outer face of the walls. */
const WALL_EDGE = HALF_WIDTH + 1;

const OUTWARDS = [0, 2, 4.5, 7.5, 11, 15, 20, 26, 33, 42, 54, 70].map((x) => WALL_EDGE + x);
const XS = [...OUTWARDS.map((x) => -x).reverse(), -6, -4, -2, 0, 2, 4, 6, ...OUTWARDS];
const ZS = [
  ...[16, 9, 5, 2].map((beyond) => -SLOPE_RUN - beyond),
  ...Array.from({ length: 11 }, (_, row) => SLOPE_RUN * (row / 10 - 1)),
  ...[-3, 0, 0.8, 2.2].map((beyond) => STRIP_DEPTH + beyond),
];

/** Level with the game's ground between the walls, rolling beside them, and a cliff at the front. */
function heightAt(x: number, z: number): number {
  const out = Math.max(0, Math.abs(x) - WALL_EDGE);
  const behind = Math.max(0, -SLOPE_RUN - z);
  const rolling = Math.min(1, out / 6) * (1.1 * Math.sin(0.31 * x + 1) * Math.cos(0.27 * z) + 0.6);
  // The slope is a spur, so the land falls away from its top, and the sky shows on both sides.
  const spur = groundHeight(Math.max(z, -SLOPE_RUN)) / (1 + (out / 20) ** 2);
  return spur + rolling - 0.03 * behind * behind - 3.2 * Math.max(0, z - STRIP_DEPTH);
}

function mountainside(random: GameRandom): Piece[] {
  const grid = XS.map((x) =>
    ZS.map((z): Vec3 => {
      const rough = (Math.abs(x) > WALL_EDGE ? 0.35 : 0) * random.range(-1, 1);
      const crag = z > STRIP_DEPTH ? random.range(-0.4, 0.7) : 0;
      return [x + rough + crag, heightAt(x, z) + rough / 2, z + crag];
    })
  );
  const pieces: Piece[] = [];
  for (let i = 1; i < XS.length; i++) {
    for (let j = 1; j < ZS.length; j++) {
      const inLane = XS[i - 1] >= -WALL_EDGE && XS[i] <= WALL_EDGE;
      if (inLane && ZS[j] > 0 && ZS[j] <= STRIP_DEPTH) continue; // The deck is here.
      const [from, to] = ZS[j] > STRIP_DEPTH
        ? [0x7d7580, 0xa2948e]
        : inLane
        ? [0xd9b382, 0xe6c595]
        : [0x7ba549, 0x9cb857];
      const a = grid[i - 1][j - 1];
      const b = grid[i - 1][j];
      const c = grid[i][j];
      const d = grid[i][j - 1];
      const halves = random.chance(0.5) ? [[a, b, c], [a, c, d]] : [[a, b, d], [b, c, d]];
      for (const [p, q, r] of halves) pieces.push(facet(mix(from, to, random.next()), p, q, r));
    }
  }
  return pieces;
}

function lake(random: GameRandom): Piece[] {
  const pieces: Piece[] = [];
  const cell = 4;
  const water = () => mix(0x3a93b8, 0x48a5c6, random.next());
  for (let x = -48; x < 48; x += cell) {
    for (let z = STRIP_DEPTH; z < STRIP_DEPTH + 24; z += cell) {
      const corner = (dx: number, dz: number): Vec3 => [x + dx, LAKE_Y, z + dz];
      pieces.push(
        facet(water(), corner(0, 0), corner(0, cell), corner(cell, cell)),
        facet(water(), corner(0, 0), corner(cell, cell), corner(cell, 0)),
      );
    }
  }
  return pieces;
}

/** Two ranges, the further with snow. */
function peaks(random: GameRandom): Piece[] {
  const cone = prism(5, 0);
  const foot = -30;
  const pieces: Piece[] = [];
  for (const [z, top, color, snowy] of [[-62, 0, 0x5f8a78, 0], [-105, 10, 0x7c82ab, 1]]) {
    for (let x = -150; x <= 150; x += 22) {
      const height = top - foot + random.range(-5, 5), width = height * random.range(1.9, 2.4);
      const turn: Vec3 = [0, random.range(0, 7), 0];
      const at = x + random.range(-6, 6);
      const peak = (color: number, share: number, lift: number) =>
        piece(
          cone,
          color,
          [share * width, share * height, share * width],
          [at, foot + height * (1 - share / 2) + lift, z],
          turn,
        );
      pieces.push(peak(color, 1, 0));
      if (snowy) pieces.push(peak(0xffffff, random.range(0.14, 0.2), 0.2));
    }
  }
  return pieces;
}

function cloudsAbove(random: GameRandom): Piece[] {
  return [-95, -55, -20, 28, 62, 100].flatMap((x) =>
    cloud(random, [x + random.range(-8, 8), random.range(18, 28), -110], random.range(16, 26))
  );
}
