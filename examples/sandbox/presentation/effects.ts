import type { World } from "@basalt/core";
import { burst, particleEffect } from "@basalt/render/effects";
import { Chips, Ripple, Smoke, Sparks } from "../../common/particles.ts";
import { BlockBroken, Build, CommandObeyed } from "../events.ts";
import { middleOf } from "../figure.ts";
import { Moved } from "./motion.ts";

const DUST = 0xf4ecdc;
const FOAM = 0xe6f7ff;

/** The colours of each material's fragments. */
const COLORS: Readonly<Record<string, readonly number[]>> = {
  stone: [0x9c9fa6, 0x767983],
  dirt: [0xa27449, 0x7d5433],
  grass: [0x76bb49, 0x96683f],
  sand: [0xf0e0b0, 0xdcc58a],
  wood: [0x6f4d2e, 0xcfa869],
  leaves: [0x5aad4e, 0x2d7033],
};

/** Small cubes from all through a block. */
export const Rubble = particleEffect({
  ...Chips.options,
  mesh: "box",
  shape: { box: [0.9, 0.9, 0.9] },
  speed: [3, 5.5],
  spread: 0.7,
  size: [0.15, 0.14, 0],
});

/** Dust that spreads along the ground, from the sides of a block. */
export const Dust = particleEffect({
  ...Smoke.options,
  shape: { ring: 0.6 },
  direction: "outward",
  size: [0.3, 0.55, 0.7],
  opacity: [0.6, 0.4, 0],
});

/** Rubble flies from a dug block, and dust from under a new one. */
export function showEdits(world: World): void {
  for (const { voxel, material } of world.events(BlockBroken)) {
    for (const color of COLORS[material] ?? COLORS.stone) {
      burst(world, Rubble, { at: middleOf(voxel), color, count: 12 });
    }
  }
  for (const { command } of world.events(CommandObeyed)) {
    if (!(command instanceof Build)) continue;
    const at = middleOf(command.voxel);
    burst(world, Dust, { at, offset: [0, -0.35, 0], color: DUST, count: 14 });
  }
}

export function showMoves(world: World): void {
  for (const { move, at } of world.events(Moved)) {
    if (move === "land") {
      burst(world, Dust, { at, offset: [0, 0.15, 0], color: DUST, count: 8, size: 0.8 });
    } else if (move === "splash") {
      burst(world, Sparks, { at, offset: [0, 0.6, 0], color: FOAM, count: 30 });
      burst(world, Ripple, { at: [at[0], 0.05, at[2]], color: FOAM, size: 2 });
    }
  }
}
