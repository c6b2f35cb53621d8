import type { GameRandom, Vec3 } from "@basalt/core";
import { cloud } from "../../../common/assets.ts";
import { facet, mix, type Piece, piece, prism } from "../../../common/modelling.ts";
import { groundHeight, HALF_WIDTH, SLOPE_RUN, STRIP_DEPTH } from "../../shared/field.ts";
import { LAKE_Y } from "./config.ts";

/** The outer face of the walls. */
export const BANK = HALF_WIDTH + 1;

const OUTWARDS = [0, 2, 4.5, 7.5, 11, 15, 20, 26, 33, 42, 54, 70].map((x) => BANK + x);
const XS = [...OUTWARDS.map((x) => -x).reverse(), -6, -4, -2, 0, 2, 4, 6, ...OUTWARDS];
const ZS = [
  ...[16, 9, 5, 2].map((beyond) => -SLOPE_RUN - beyond),
  ...Array.from({ length: 11 }, (_, row) => SLOPE_RUN * (row / 10 - 1)),
  ...[-3, 0, 0.8, 2.2].map((beyond) => STRIP_DEPTH + beyond),
];

/** Level with the game's ground between the walls, rolling beside them, and a cliff at the front. */
export function heightAt(x: number, z: number): number {
  const out = Math.max(0, Math.abs(x) - BANK);
  const behind = Math.max(0, -SLOPE_RUN - z);
  const rolling = Math.min(1, out / 6) * (1.1 * Math.sin(0.31 * x + 1) * Math.cos(0.27 * z) + 0.6);
  // The slope is a spur, so the land falls away from its top, and the sky shows on both sides.
  const spur = groundHeight(Math.max(z, -SLOPE_RUN)) / (1 + (out / 20) ** 2);
  return spur + rolling - 0.03 * behind * behind - 3.2 * Math.max(0, z - STRIP_DEPTH);
}

export function mountainside(random: GameRandom): Piece[] {
  const grid = XS.map((x) =>
    ZS.map((z): Vec3 => {
      const rough = (Math.abs(x) > BANK ? 0.35 : 0) * random.range(-1, 1);
      const crag = z > STRIP_DEPTH ? random.range(-0.4, 0.7) : 0;
      return [x + rough + crag, heightAt(x, z) + rough / 2, z + crag];
    })
  );
  const pieces: Piece[] = [];
  for (let i = 1; i < XS.length; i++) {
    for (let j = 1; j < ZS.length; j++) {
      const inLane = XS[i - 1] >= -BANK && XS[i] <= BANK;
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

export function lake(random: GameRandom): Piece[] {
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
export function peaks(random: GameRandom): Piece[] {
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

export function cloudsAbove(random: GameRandom): Piece[] {
  return [-95, -55, -20, 28, 62, 100].flatMap((x) =>
    cloud(random, [x + random.range(-8, 8), random.range(18, 28), -110], random.range(16, 26))
  );
}
