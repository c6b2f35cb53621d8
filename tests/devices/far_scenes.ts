/** A scene that must look the same wherever it stands. It runs in a browser too. */
import { Game, type Vec3 } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { type GraphicsDevice, installRender, NodeRef, Viewer } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { Camera, CullState, DebugDraw, Renderable, Transform } from "@basalt/scene";
import { ball, limb, matte } from "./scene_objects.ts";

/** About 1,000 km out. There, 32-bit floats are 6 cm apart. */
export const FAR: Vec3 = [1_000_000, 0, -1_000_016];

/**
 * Small things seen from close by, so that an error of a centimetre moves them by several pixels: instances,
 * one of them mirrored, a node, a skinned mesh, debug lines, each kind of light, shadows and fog.
 */
export function bootMiniature([originX, , originZ]: Vec3) {
  const game = Game.boot({ features: [installRender(), installCulling()] });
  const { world } = game;
  const at = (x: number, y: number, z: number): Vec3 => [originX + x, y, originZ + z];
  const pose = (x: number, y: number, z: number, scale: number) =>
    Transform.from({ x: originX + x, y, z: originZ + z, scale, yaw: 0.4 });

  const sun = new THREE.DirectionalLight(0xfff2dd, 1.6);
  sun.position.set(...at(-0.41, 0.7, 0.33));
  sun.target.position.set(...at(0.02, 0, 0.03));
  sun.castShadow = true;
  Object.assign(sun.shadow.camera, { left: -0.5, right: 0.5, top: 0.5, bottom: -0.5, far: 2 });
  sun.shadow.camera.near = 0.1;
  sun.shadow.normalBias = 0.004;
  sun.shadow.radius = 0;
  // This one stays at the world's origin.
  const backLight = new THREE.DirectionalLight(0x80a0ff, 1.5);
  backLight.position.set(0.09, 0.03, 0.04);
  const lamp = new THREE.PointLight(0xff8040, 0.02);
  lamp.position.set(...at(0.16, 0.08, 0.22));
  const scene = world.resource(THREE.Scene);
  scene.add(sun, sun.target, backLight, lamp, new THREE.HemisphereLight(0xffffff, 0x402000, 0.6));
  scene.background = new THREE.Color(0x87b5e0);
  scene.fog = new THREE.Fog(0x87b5e0, 0.6, 2);

  world.spawn([
    Transform.from({ x: originX + 0.22, y: 0.3, z: originZ + 0.53, lookAt: at(0, 0.05, 0) }),
    Camera.perspective({ near: 0.05, far: 5 }),
  ]);
  world.spawn([pose(0, 0, 0, 0.9), Renderable.from({ mesh: "plane", color: 0x7fa65a })]);
  const crate = world.spawn([
    pose(0.03, 0.05, 0.16, 0.1),
    Renderable.from({ mesh: "box", color: 0xe04040 }),
    CullState,
  ]);
  const cone = world.spawn([pose(-0.22, 0.06, 0.09, 0.12), Renderable.from({ mesh: "cone" })]);
  world.get(cone, Transform).scaleX = -0.12;
  const globe = ball(matte(0x4060e0), [0, 0, 0], 1);
  const { mesh: arm, elbow } = limb();
  elbow.rotation.z = -0.8;
  globe.castShadow = arm.castShadow = true;
  world.spawn([pose(0.22, 0.07, -0.03, 0.07), NodeRef(globe)]);
  world.spawn([pose(-0.09, 0, -0.09, 0.09), NodeRef(arm)]);
  game.step();
  const debug = Object.assign(world.resource(DebugDraw), { enabled: true });
  debug.line(at(-0.03, 0.22, 0.03), at(0.16, 0.22, 0.03), 0xffff00);
  return { game, crate, arm, sun };
}

/** The second picture reuses the shadow map of the first. */
export function drawMiniature(
  device: GraphicsDevice,
  subject: (object: THREE.Object3D) => void,
  origin: Vec3,
): void {
  const { game, arm, sun } = bootMiniature(origin);
  const viewer = new Viewer(game, device);
  subject(arm);
  viewer.drawStill();
  sun.shadow.autoUpdate = false;
  viewer.drawStill();
  game.dispose();
}
