import type { Weights } from "@basalt/ui";

/** The usual ways to move: right, and back. */
export const MOVING: Readonly<Record<"moveX" | "moveZ", Weights>> = {
  moveX: { KeyA: -1, KeyD: 1, ArrowLeft: -1, ArrowRight: 1, StickX: 1, PadLeftX: 1 },
  moveZ: { KeyW: -1, KeyS: 1, ArrowUp: -1, ArrowDown: 1, StickY: 1, PadLeftY: 1 },
};
