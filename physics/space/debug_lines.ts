import { DebugDraw } from "@basalt/scene";
import type { Space } from "./space.ts";

const COLOR = 0x35e0ff;

/** Adds the outlines of colliders and joints, as of the last step, if they are asked for. */
export function drawColliders({ world, raw }: Space): void {
  const debug = world.tryResource(DebugDraw);
  if (!debug?.enabled || !debug.colliders) return;
  const { vertices: ends } = raw.debugRender();
  for (let at = 0; at < ends.length; at += 6) {
    debug.line(
      [ends[at], ends[at + 1], ends[at + 2]],
      [ends[at + 3], ends[at + 4], ends[at + 5]],
      COLOR,
    );
  }
}
