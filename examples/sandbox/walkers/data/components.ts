import type { Bundle, Vec3 } from "@basalt/core";
import { Transform } from "@basalt/scene";
import type { PathPoint } from "@basalt/voxel";
import { Figure, type Place } from "../../shared/figure.ts";

export class Walker {
  /** The points still to reach, nearest first. With none, it falls or stands. */
  path: PathPoint[] = [];
  /** For clients, who do not get its path. */
  isWalking = false;
  fallSpeed = 0;
  restSeconds = 0;

  /** Without a goal, it picks one. */
  constructor(public goal: Vec3 | undefined = undefined) {}
}

export function walkerBundle({ x, y, z }: Place, goal?: Vec3): Bundle {
  return [Transform({ x, y, z }), Figure, new Walker(goal)];
}
