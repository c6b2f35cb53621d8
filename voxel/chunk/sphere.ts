import type { Vec3Like } from "@basalt/core";
import type { Region } from "./grid.ts";

/** The voxels whose centres lie in a sphere, or on it. */
export function sphereRegion([centerX, centerY, centerZ]: Vec3Like, radius: number): Region {
  const first = (center: number, reach: number): number => Math.ceil(center - reach - 0.5);
  const end = (center: number, reach: number): number => Math.floor(center + reach - 0.5) + 1;
  return {
    bounds: [
      first(centerX, radius),
      first(centerY, radius),
      first(centerZ, radius),
      end(centerX, radius),
      end(centerY, radius),
      end(centerZ, radius),
    ],
    narrow(x, z, range) {
      const dx = x + 0.5 - centerX;
      const dz = z + 0.5 - centerZ;
      const squared = radius * radius - dx * dx - dz * dz;
      if (!(squared >= 0)) return void (range[1] = range[0]);
      const reach = Math.sqrt(squared);
      range[0] = Math.min(range[1], Math.max(range[0], first(centerY, reach)));
      range[1] = Math.max(range[0], Math.min(range[1], end(centerY, reach)));
    },
  };
}
