/** A point or a direction, as `[x, y, z]`. */
export type Vec3 = [x: number, y: number, z: number];
