import { type Bundle, despawnAfter, type Entity } from "@basalt/core";
import type { Point } from "../../shared/ground.ts";
import { Bolt, Burst, Shell } from "./components.ts";
import { BURST_SECONDS, GRAVITY, MUZZLE_HEIGHT, SHELL_FLIGHT_SECONDS } from "./config.ts";

export function boltBundle({ x, z }: Point, target: Entity, damage: number): Bundle {
  return [Bolt({ x, y: MUZZLE_HEIGHT, z, target, damage })];
}

export function shellBundle({ x, z }: Point, to: Point, damage: number, radius: number): Bundle {
  const seconds = SHELL_FLIGHT_SECONDS;
  const vx = (to.x - x) / seconds, vz = (to.z - z) / seconds;
  const vy = GRAVITY * seconds / 2 - MUZZLE_HEIGHT / seconds;
  return [Shell({ x, y: MUZZLE_HEIGHT, z, vx, vy, vz, damage, radius })];
}

export function burstBundle({ x, z }: Point, radius: number, of: "fire" | "frost"): Bundle {
  return [Burst({ x, z, radius, frosty: of === "frost" }), despawnAfter(BURST_SECONDS)];
}
