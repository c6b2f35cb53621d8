/**
 * Where things are in a Basalt game, as plain data.
 *
 * @module
 */
export { installMovement, Velocity, type VelocityFields } from "./movement/movement.ts";
export {
  type EulerAngles,
  Transform,
  type TransformFields,
  type TransformMethods,
  type TransformOptions,
  type TransformType,
} from "./transform/transform.ts";
export type { Vec3 } from "./transform/vector.ts";
