/** A point or a direction: x, y and z. */
export type Vec3 = [x: number, y: number, z: number];
