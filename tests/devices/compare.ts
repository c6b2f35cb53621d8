/** The tolerance that docs/devices.md states. */
import type { Pixels } from "@basalt/render";
import { assert, assertEquals } from "@std/assert";
import { encode } from "fast-png";
import pixelmatch from "pixelmatch";

/** How far apart two pixels' colours may be, on pixelmatch's scale of 0 to 1. */
const THRESHOLD = 0.02;
/** The share of pixels that may be further apart: devices round edges and lines differently. */
const MAX_DIFFERING = 0.005;

/** The share of two pictures' pixels that differ, edges included. */
export function difference(first: Pixels, second: Pixels, marked?: Uint8Array): number {
  const { width, height } = first;
  const options = { threshold: THRESHOLD, includeAA: true };
  assertEquals([second.width, second.height], [width, height]);
  return pixelmatch(first.data, second.data, marked, width, height, options) / (width * height);
}

export const agree = (first: Pixels, second: Pixels): boolean =>
  difference(first, second) <= MAX_DIFFERING;

/** On failure it writes both pictures above their difference, and names the file. */
export function assertAgree(first: Pixels, second: Pixels, what: string): void {
  if (agree(first, second)) return;
  const marked = new Uint8Array(first.data.length);
  const share = difference(first, second, marked);
  const data = new Uint8Array([...first.data, ...second.data, ...marked]);
  const path = Deno.makeTempFileSync({ prefix: "basalt_devices_", suffix: ".png" });
  Deno.writeFileSync(path, encode({ width: first.width, height: first.height * 3, data }));
  assert(false, `${what}: ${(share * 100).toFixed(2)}% of the pixels differ. See ${path}`);
}

/** The RGBA bytes of one pixel. */
export function pixelAt({ width, data }: Pixels, x: number, y: number): number[] {
  return [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}
