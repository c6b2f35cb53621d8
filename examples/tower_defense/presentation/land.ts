import { type Bundle, type GameRandom, tag, type Vec3, type World } from "@basalt/core";
import { Assets } from "@basalt/render";
import {
  Daylight,
  type DaylightOptions,
  particleEffect,
  ParticleEmitter,
} from "@basalt/render/effects";
import { Line3, Vector3 } from "@basalt/render/three";
import { Renderable, Transform } from "@basalt/scene";
import { cloud, painted } from "../../common/assets.ts";
import { aspectOf, cornersOf, fitCamera } from "../../common/framing.ts";
import {
  backdrop,
  BOX,
  facet,
  mix,
  model,
  type Piece,
  piece,
  prism,
} from "../../common/modelling.ts";
import { distance, type Level, levelOf, type Point } from "../level.ts";

/** The island floats, so the camera looks down into the sky. */
export const DAYLIGHT: DaylightOptions = {
  noonSun: [-0.65, 1, 0.45],
  colors: {
    day: {
      sky: [[-1, 0x3f86cf], [-0.85, 0x5aa3e0], [-0.6, 0x9bd0f2], [-0.35, 0xe9f0ee], [0, 0xffeed2]],
      fog: 0xaed8f3,
      ambient: [0xcfe2ff, 0x9a9478],
    },
  },
};

const FOV = 0.62;
const PITCH = -0.8;
const PORTRAIT_PITCH = -1.05;

/** The grass beyond the outermost point of a level, in the units of `Field.scale`. */
const BORDER = 3.2;
/** A level of more metres than this across has its models enlarged, so that they can be seen. */
const LIFE_SIZE_SPAN = 44;

/** Rises from the gate that the creeps come through. */
const PortalMist = particleEffect({
  shape: { sphere: 0.7 },
  life: [0.8, 1.4],
  speed: 0.4,
  gravity: -0.15,
  color: [0xf7b8ff, 0xc437e8],
  size: [0.15, 0.35, 0.1],
});

/** The island and all that stands on it. */
const Land = tag("Land", { transient: true });

/** Where a level lies, and how large its models are drawn. */
export class Field {
  static readonly transient = true;
  readonly min: Point;
  readonly max: Point;
  readonly scale: number;
  /** What the camera keeps in view: the room that a tower or the keep would need at each point. */
  readonly outline: readonly Vec3[];

  constructor(readonly level: Level) {
    const points = [...level.path, ...level.spots];
    const xs = points.map(({ x }) => x), zs = points.map(({ z }) => z);
    const min = this.min = { x: Math.min(...xs), z: Math.min(...zs) };
    const max = this.max = { x: Math.max(...xs), z: Math.max(...zs) };
    this.scale = Math.max(1, (max.x - min.x) / LIFE_SIZE_SPAN, (max.z - min.z) / LIFE_SIZE_SPAN);
    const room = 1.6 * this.scale;
    const keep = level.path.at(-1)!;
    const wall = 2 * this.scale;
    this.outline = [
      ...cornersOf([min.x - room, 0, min.z - room], [max.x + room, 0, max.z + room]),
      ...cornersOf([min.x, 0, min.z], [max.x, 2 * room, max.z]),
      ...cornersOf([keep.x - wall, 0, keep.z - wall], [keep.x + wall, wall, keep.z + wall]),
    ];
  }

  /** Whether another level has the same ground, as it does after most restores. */
  fits({ path, spots }: Level): boolean {
    return samePoints(path, this.level.path) && samePoints(spots, this.level.spots);
  }
}

function samePoints(some: readonly Point[], others: readonly Point[]): boolean {
  return some.length === others.length &&
    some.every(({ x, z }, index) => x === others[index].x && z === others[index].z);
}

/** How many of each to try per 100 square metres, and their least distance from paths and spots. */
const PLANTS = [
  { mesh: "pine", density: 13, clearance: 2.5 },
  { mesh: "oak", density: 6, clearance: 2.5 },
  { mesh: "boulder", density: 3, clearance: 1.7 },
  { mesh: "bush", density: 5, clearance: 1.5 },
  { mesh: "flowers", density: 10, clearance: 1.2 },
] as const;

/** Builds the island for the level, which a load may have changed. */
export function layOutLand(world: World): void {
  const level = levelOf(world);
  if (world.tryResource(Field)?.fits(level)) return;
  for (const old of world.query(Land).entities()) world.despawn(old);

  const field = new Field(level);
  const { min, max, scale } = field;
  const border = BORDER * scale;
  const random = world.transientRandom;
  const assets = world.resource(Assets);
  world.insert(field);
  world.resource(Daylight).field = {
    min: [min.x - border, 0, min.z - border],
    max: [max.x + border, 3 * scale, max.z + border],
  };
  const land: Bundle[] = [
    [Transform, backdrop(model(island(field, random), road(field)), assets.material("painted"))],
    [Transform, backdrop(model(cloudsBelow(field, random)), assets.material("cloud"))],
    ...landmarks(field),
    ...plants(field, random),
  ];
  for (const parts of land) world.spawn([Land, parts], { transient: true });
}

/** The camera turns by 90 degrees if that aligns the level's longer side with the window's. */
export function frameField(world: World): void {
  const { min, max, outline } = world.resource(Field);
  const portrait = aspectOf(world) < 1;
  const turned = portrait === max.x - min.x > max.z - min.z;
  fitCamera(world, outline, {
    yaw: turned ? Math.PI / 2 : 0,
    pitch: portrait ? PORTRAIT_PITCH : PITCH,
    fov: FOV,
  });
}

function landmarks({ level: { path }, scale }: Field): Bundle[] {
  const facing = ({ x, z }: Point, to: Point) => ({ x, z, yaw: Math.atan2(x - to.x, z - to.z) });
  const start = facing(path[0], path[1]);
  const end = facing(path.at(-1)!, path.at(-2)!);
  const portal = {
    ...start,
    y: scale,
    scaleX: 1.5 * scale,
    scaleY: 1.8 * scale,
    scaleZ: 0.1 * scale,
  };
  const haze = Renderable.from({ mesh: "box", material: "haze", color: 0xc437e8 });
  return [
    [Transform.from({ ...start, scale }), painted("gate")],
    [Transform.from(portal), haze, new ParticleEmitter(PortalMist, { rate: 16, size: scale })],
    [Transform.from({ ...end, scale }), painted("keep")],
  ];
}

function plants(field: Field, random: GameRandom): Bundle[] {
  const { min, max, scale } = field;
  const reach = (BORDER - 0.7) * scale;
  const placed: Point[] = [];
  const area = (max.x - min.x + 2 * reach) * (max.z - min.z + 2 * reach) / (scale * scale);
  const bundles: Bundle[] = [];
  for (const { mesh, density, clearance } of PLANTS) {
    // A large level would have more than is worth drawing.
    for (let tries = density * Math.min(area, 1000) / 100; tries > 0; tries--) {
      const x = random.range(min.x - reach, max.x + reach);
      const z = random.range(min.z - reach, max.z + reach);
      const at = { x, z };
      const outside = Math.hypot(
        Math.max(0, min.x - x, x - max.x),
        Math.max(0, min.z - z, z - max.z),
      );
      if (outside > reach || gapToGame(field, at) < clearance * scale) continue;
      if (placed.some((other) => distance(at, other) < 0.9 * scale)) continue;
      placed.push(at);
      bundles.push([
        Transform.from({ x, z, yaw: random.range(0, 7), scale: scale * random.range(0.7, 1.1) }),
        painted(mesh, mix(0xffffff, 0xd0d8a0, random.next())),
      ]);
    }
  }
  return bundles;
}

function gapToGame({ level: { path, spots }, scale }: Field, at: Point): number {
  const lift = ({ x, z }: Point) => new Vector3(x, 0, z);
  const toLegs = path.slice(1).map((to, index) => {
    const leg = new Line3(lift(path[index]), lift(to));
    return distance(at, leg.closestPointToPoint(lift(at), true, new Vector3()));
  });
  const toKeep = distance(at, path.at(-1)!) - scale;
  return Math.min(toKeep, ...toLegs, ...spots.map((spot) => distance(at, spot)));
}

const GRASS = [0x7fb94e, 0x92c657] as const;
const CELL = 1.7;
/** From the rim down: how deep each layer ends, how much it has narrowed, and its two colours. */
const ROCK_LAYERS = [
  [0.35, 0, 0x5f9c40, 0x6ca845],
  [1.5, 0.03, 0x94643e, 0xab7849],
  [3.6, 0.14, 0x857c7e, 0xa09590],
  [6.5, 0.45, 0x6c6875, 0x857f88],
  [9, 1, 0x5c5a6a, 0x6c6875],
] as const;

/** A flat lawn with round corners, on a cone of earth and rock. */
function island(field: Field, random: GameRandom): Piece[] {
  const grid = lawnGrid(field, random);
  const pieces: Piece[] = [];
  const quad = (from: number, to: number, a: Vec3, b: Vec3, c: Vec3, d: Vec3) =>
    pieces.push(
      facet(mix(from, to, random.next()), a, b, c),
      facet(mix(from, to, random.next()), a, c, d),
    );
  for (let i = 1; i < grid.length; i++) {
    for (let j = 1; j < grid[i].length; j++) {
      quad(...GRASS, grid[i - 1][j - 1], grid[i - 1][j], grid[i][j], grid[i][j - 1]);
    }
  }

  const inner = grid.slice(1, -1);
  const middleX = (field.min.x + field.max.x) / 2;
  const middleZ = (field.min.z + field.max.z) / 2;
  const rim = [
    ...grid[0],
    ...inner.map((line) => line.at(-1)!),
    ...grid.at(-1)!.toReversed(),
    ...inner.map((line) => line[0]).reverse(),
  ];
  let above = rim;
  for (const [depth, narrowing, from, to] of ROCK_LAYERS) {
    const below = rim.map(([x, , z]): Vec3 => {
      const share = Math.min(1, narrowing * random.range(0.75, 1.25));
      const y = -depth * field.scale * random.range(0.8, 1.2);
      return [x + (middleX - x) * share, y, z + (middleZ - z) * share];
    });
    for (let at = 0; at < rim.length; at++) {
      const next = (at + 1) % rim.length;
      quad(from, to, above[at], below[at], below[next], above[next]);
    }
    above = below;
  }
  return pieces;
}

function lawnGrid({ min, max, scale }: Field, random: GameRandom): Vec3[][] {
  const border = BORDER * scale;
  const jitter = () => 0.3 * scale * random.range(-1, 1);
  const lines = (low: number, high: number) => {
    const span = high - low + 2 * border;
    const cells = Math.ceil(span / (CELL * scale));
    return Array.from({ length: cells + 1 }, (_, index) => {
      const at = low - border + span * index / cells;
      const within = Math.max(low, Math.min(high, at));
      return { within, beyond: at - within };
    });
  };
  return lines(min.x, max.x).map((x) =>
    lines(min.z, max.z).map((z): Vec3 => {
      const rounding = Math.max(Math.abs(x.beyond), Math.abs(z.beyond)) /
        (Math.hypot(x.beyond, z.beyond) || 1);
      return [
        x.within + x.beyond * rounding + jitter(),
        0,
        z.within + z.beyond * rounding + jitter(),
      ];
    })
  );
}

/** A darker edge, and the trodden middle just above it. */
function road({ level: { path }, scale }: Field): Piece[] {
  const bend = prism(14);
  return [[1.7, 0.03, 0xb99a62], [1.35, 0.06, 0xe6cc94]].flatMap(([across, up, color]) => {
    const width = across * scale, height = 2 * up * scale;
    const legs = path.slice(1).map((to, index) => {
      const from = path[index];
      const yaw = Math.atan2(to.x - from.x, to.z - from.z);
      const middle: Vec3 = [(from.x + to.x) / 2, 0, (from.z + to.z) / 2];
      return piece(BOX, color, [width, height, distance(from, to)], middle, [0, yaw, 0]);
    });
    return [
      ...legs,
      ...path.map(({ x, z }) => piece(bend, color, [width, height, width], [x, 0, z])),
    ];
  });
}

/** Around the island and below it, so that none hides the game. */
function cloudsBelow({ min, max, scale }: Field, random: GameRandom): Piece[] {
  return Array.from({ length: 14 }, (_, index) => {
    const angle = 2 * Math.PI * (index + random.next()) / 14;
    const out = scale * random.range(8, 17);
    return cloud(random, [
      (min.x + max.x) / 2 + Math.cos(angle) * ((max.x - min.x) * 0.6 + out),
      -scale * random.range(6, 15),
      (min.z + max.z) / 2 + Math.sin(angle) * ((max.z - min.z) * 0.6 + out),
    ], scale * random.range(5, 10));
  }).flat();
}
