import type { Columns, Row } from "@basalt/core";
import type { TransformFields } from "@basalt/scene";

/** The seconds in which an agent makes most of a small turn. */
const TURN_TIME = 0.15;
/** A smaller difference between two quaternions is no turn, so that a resting agent stays unchanged. */
const MIN_TURN = 0.01;

/** Turns an entity's -Z about the vertical towards a direction, by at most `speed` radians a second. */
export function turnTowards(
  transform: Columns<TransformFields>,
  row: Row,
  x: number,
  z: number,
  speed: number,
  dt: number,
): void {
  const length = Math.sqrt(x * x + z * z);
  if (speed === 0 || !(length > 1e-6 && length < Infinity)) return;
  // The half angle, from the cosine of the yaw.
  const cosine = Math.max(-1, Math.min(1, -z / length));
  let toW = Math.sqrt((1 + cosine) / 2);
  let toY = Math.sqrt((1 - cosine) / 2) * (x > 0 ? -1 : 1);
  const fromY = transform.qy[row], fromW = transform.qw[row];
  if (fromY * toY + fromW * toW < 0) {
    toY = -toY;
    toW = -toW;
  }
  const difference = Math.sqrt((toY - fromY) * (toY - fromY) + (toW - fromW) * (toW - fromW));
  if (!(difference >= MIN_TURN)) return;
  const part = Math.min(1, dt / TURN_TIME, speed * dt / (2 * difference));
  const y = fromY + (toY - fromY) * part, w = fromW + (toW - fromW) * part;
  const scale = 1 / Math.sqrt(y * y + w * w);
  transform.qx[row] = 0;
  transform.qy[row] = y * scale;
  transform.qz[row] = 0;
  transform.qw[row] = w * scale;
}
