import type { GameRandom, Vec3 } from "@basalt/core";
import { BALL, type Piece, piece } from "./modelling.ts";

/** A heap of puffs, about `size` long, for the material `cloud`. */
export function cloud(random: GameRandom, [x, y, z]: Vec3, size: number): Piece[] {
  const yaw = random.range(-0.7, 0.7);
  return [-1, 0, 1].map((place) => {
    const width = size * (place === 0 ? 0.6 : random.range(0.35, 0.48));
    const along = 0.32 * size * place;
    const at: Vec3 = [x + along * Math.cos(yaw), y + 0.1 * width, z + along * Math.sin(yaw)];
    return piece(BALL, 0xb8b8b8, [width, 0.55 * width, 0.85 * width], at, [0, yaw + place, 0]);
  });
}
