/** The reference scenes that a game's world makes. It runs in a browser too. */
import { Game } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { Assets, type GraphicsDevice, installRender, NodeRef, Viewer } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { Camera, CullState, Renderable, Transform } from "@basalt/scene";
import { box, daylight, limb, matte } from "./scene_objects.ts";

type Subject = <T extends THREE.Object3D>(object: T) => T;

/** A unit box with two morph targets, each of which moves it 10 along x. */
function slidingBox(): THREE.BufferGeometry {
  const geometry = new THREE.BoxGeometry();
  const offsets = geometry.attributes.position.array.map((_, index) => index % 3 === 0 ? 10 : 0);
  geometry.morphAttributes.position = [0, 1].map(() => new THREE.BufferAttribute(offsets, 3));
  geometry.morphTargetsRelative = true;
  return geometry;
}

/** All are drawn once at the origin. Then bones, weights and edits take them to where the camera looks. */
export function drawMovedModels(device: GraphicsDevice, subject: Subject): void {
  const assets = new Assets({ meshes: { sliding: slidingBox() } });
  const game = Game.boot({ features: [installRender({ assets })] });
  const { world } = game;
  const viewer = new Viewer(game, device);
  world.resource(THREE.Scene).add(...daylight());
  world.spawn([Transform.from({ x: 42, y: 3, z: 6, lookAt: [40, 1, 0] }), Camera]);
  const { mesh: skinned, elbow } = limb();
  const morphed = new THREE.Mesh(slidingBox(), matte(0x40c060));
  const edited = box(matte(0x4060e0), [2, 0, 0]);
  const models = new THREE.Group().add(skinned, morphed, edited);
  world.spawn([Transform, NodeRef(subject(models))]);
  world.spawn([Transform({ x: 42, y: 2 }), Renderable.from({ mesh: "sliding", color: 0xe04040 })]);
  viewer.drawStill();

  elbow.parent!.position.x = 38;
  elbow.rotation.z = -0.8;
  morphed.morphTargetInfluences!.fill(2);
  const { position } = edited.geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    position.setX(vertex, position.getX(vertex) + 40);
  }
  position.needsUpdate = true;
  viewer.drawStill();
  game.dispose();
}

/** The camera looks down at the ground. The subject hangs out of view, between that and the light. */
export function drawCulledShadow(
  device: GraphicsDevice,
  subject: Subject,
  light: THREE.DirectionalLight | THREE.SpotLight | THREE.PointLight,
): void {
  const game = Game.boot({ features: [installRender(), installCulling()] });
  const { world } = game;
  light.position.set(20, 15, 0);
  light.castShadow = true;
  light.shadow.mapSize.setScalar(2048);
  // Each renderer dithers a soft edge in its own way.
  light.shadow.radius = 0;
  world.resource(THREE.Scene).add(light, new THREE.AmbientLight(0xffffff, 0.5));
  world.spawn([Transform.from({ y: 6, pitch: -Math.PI / 2 }), Camera]);
  world.spawn([Transform.from({ scale: 30 }), Renderable.from({ mesh: "plane", color: 0x7fa65a })]);
  const crate = box(matte(0xffffff), [0, 0, 0]);
  crate.castShadow = true;
  world.spawn([Transform({ x: 8, y: 6 }), NodeRef(subject(crate)), CullState]);
  world.spawn([Transform({ x: 8, y: 6, z: 1.4 }), Renderable.from({ mesh: "sphere" }), CullState]);
  new Viewer(game, device).drawStill();
  game.dispose();
}
