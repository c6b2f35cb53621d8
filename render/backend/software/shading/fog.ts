import type { Fog, FogExp2 } from "@basalt/render/three";
import { blues, greens, interpolate, pixelArray, reds } from "./batch.ts";
import type { Corners } from "./corners.ts";

/** First each pixel's z, which is minus its depth, then how much of it is fog. */
const amounts = pixelArray();

/** Fades a batch into the fog. */
export function applyFog(fog: Fog | FogExp2, { z }: Corners, count: number): void {
  if ("density" in fog) {
    const { density } = fog;
    interpolate(z, amounts, count);
    for (let index = 0; index < count; index++) {
      const thickness = density * amounts[index];
      amounts[index] = 1 - Math.exp(-thickness * thickness);
    }
  } else {
    const { near, far } = fog;
    const scale = 1 / (far - near);
    if (near <= far && -Math.min(z[0], z[1], z[2]) <= near) return;
    interpolate(z, amounts, count);
    for (let index = 0; index < count; index++) {
      const way = (-amounts[index] - near) * scale;
      amounts[index] = way > 0 ? (way < 1 ? way * way * (3 - 2 * way) : 1) : 0;
    }
  }
  const { r, g, b } = fog.color;
  for (let index = 0; index < count; index++) {
    const amount = amounts[index];
    reds[index] += (r - reds[index]) * amount;
    greens[index] += (g - greens[index]) * amount;
    blues[index] += (b - blues[index]) * amount;
  }
}
