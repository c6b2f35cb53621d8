import type { GameRandom, Vec3 } from "@basalt/core";
import { cloud } from "../../../common/assets.ts";
import { BOX, facet, mix, type Piece, piece, prism } from "../../../common/modelling.ts";
import { distance } from "../../shared/ground.ts";
import { VERGE } from "./config.ts";
import type { Field } from "./field.ts";

const GRASS = [0x7fb94e, 0x92c657] as const;
const CELL = 1.7;
/** From the rim down: how deep each layer ends, how far it has drawn in, and its two colours. */
const STRATA = [
  [0.35, 0, 0x5f9c40, 0x6ca845],
  [1.5, 0.03, 0x94643e, 0xab7849],
  [3.6, 0.14, 0x857c7e, 0xa09590],
  [6.5, 0.45, 0x6c6875, 0x857f88],
  [9, 1, 0x5c5a6a, 0x6c6875],
] as const;

/** A level lawn with round corners, on a root of earth and rock. */
export function island(field: Field, random: GameRandom): Piece[] {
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
  for (const [depth, drawnIn, from, to] of STRATA) {
    const below = rim.map(([x, , z]): Vec3 => {
      const share = Math.min(1, drawnIn * random.range(0.75, 1.25));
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
  const verge = VERGE * scale;
  const jitter = () => 0.3 * scale * random.range(-1, 1);
  const lines = (low: number, high: number) => {
    const span = high - low + 2 * verge;
    const cells = Math.ceil(span / (CELL * scale));
    return Array.from({ length: cells + 1 }, (_, index) => {
      const at = low - verge + span * index / cells;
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
export function road({ level: { path }, scale }: Field): Piece[] {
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

/** Round the island and below it, so that none hides the game. */
export function cloudsBelow({ min, max, scale }: Field, random: GameRandom): Piece[] {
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
