import type { Bundle } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Layers } from "../../shared/bodies.ts";
import { Figure, FIGURE_HEIGHT, FIGURE_RADIUS, type Place } from "../../shared/figure.ts";
import { GRAVITY_SCALE, PALETTE } from "./config.ts";

/** Someone who is driven by the input of a seat. */
export class Player {
  material: string = PALETTE[0];
  /** For other clients, who do not get its input. */
  isWalking = false;

  constructor(readonly seat: number, readonly name: string) {}
}

/** Where a player looks, in radians: left of -Z, and up. Its `Transform` takes the yaw alone. */
export class Gaze {
  yaw = 0;
  pitch = 0;
}

export function playerBundle(seat: number, name: string, { x, y, z }: Place): Bundle {
  const character = new Character({
    radius: FIGURE_RADIUS,
    height: FIGURE_HEIGHT,
    gravityScale: GRAVITY_SCALE,
    layers: Layers.players,
    // Players pass through each other, so that a client can predict its own without the rest.
    collidesWith: Layers.blocks | Layers.crates,
  });
  return [Transform({ x, y, z }), Figure, new Player(seat, name), new Gaze(), character];
}
