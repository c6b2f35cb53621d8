/**
 * Where things are in a Basalt game, as plain data: transforms, hierarchies, velocities, cameras
 * and what is to be drawn. It draws nothing, and gives the same bits on every JavaScript engine.
 * Space is right-handed, with +Y up and -Z forward, in metres and radians.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installMovement, installTransforms, Transform, Velocity, WorldTransform } from "@basalt/scene";
 * import { assertAlmostEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installMovement(), installTransforms()] });
 * const { world } = game;
 * const ship = world.spawn([Transform.from({ lookAt: [1, 0, 0] }), Velocity({ vx: 3 })]);
 * const bow = world.spawn([Transform({ z: -2 }), WorldTransform], { parent: ship });
 * game.step(60);
 * assertAlmostEquals(world.get(bow, WorldTransform).worldX, 5);
 * ```
 *
 * @module
 */
export {
  Camera,
  type CameraFields,
  type CameraOptions,
  type CameraType,
  type OrthographicOptions,
  type PerspectiveOptions,
} from "./camera/camera.ts";
export {
  type CameraView,
  cameraView,
  type CameraViewOptions,
  type Ray,
  type ScreenPoint,
} from "./camera/camera_view.ts";
export {
  FollowCamera,
  type FollowCameraOptions,
  installFollowCamera,
} from "./camera/follow_camera.ts";
export type { Frustum } from "./camera/frustum.ts";
export type { Look } from "./camera/look.ts";
export { Pointer, pointerRay, setPointerRay } from "./camera/pointer.ts";
export { currentView, drawnView, View, viewCamera, type ViewOptions } from "./camera/view.ts";
export { assetKey, NO_ASSET } from "./drawing/asset_key.ts";
export { assetNameOrigin } from "./drawing/name_origin.ts";
export { CullState, type CullStateFields } from "./drawing/cull_state.ts";
export {
  type Bounds,
  Renderable,
  type RenderableFields,
  type RenderableOptions,
  type RenderableType,
} from "./drawing/renderable.ts";
export { DebugDraw, installDebugDraw } from "./drawing/debug_draw.ts";
export { writeDrawnMatrices } from "./interpolation/drawn_matrices.ts";
export { drawnPoseOf } from "./interpolation/drawn_poses.ts";
export { installInterpolation, Interpolation } from "./interpolation/install_interpolation.ts";
export { markTeleported } from "@basalt/core/support";
export { installMovement, Velocity, type VelocityFields } from "./movement/movement.ts";
export { Volumes } from "./sound/volumes.ts";
export { installSpatialIndex } from "./spatial/install_spatial_index.ts";
export { type SpatialFilter, SpatialIndex, type SpatialPoint } from "./spatial/spatial_index.ts";
export {
  type EulerAngles,
  Transform,
  type TransformFields,
  type TransformMethods,
  type TransformOptions,
  type TransformType,
} from "./transform/transform.ts";
export type { Vec3 } from "@basalt/core";
export { installTransforms } from "./world_transform/install_transforms.ts";
export { markMoved, Static } from "./world_transform/static.ts";
export {
  WorldTransform,
  type WorldTransformFields,
  type WorldTransformMethods,
} from "./world_transform/world_transform.ts";
export {
  placeInWorld,
  type Placement,
  type Pose,
  worldPoseOf,
} from "./world_transform/world_pose.ts";
