/** The reference scenes with blocks. It runs in a browser too. */
import { Game, type Vec3 } from "@basalt/core";
import { Assets, type GraphicsDevice, installRender, NodeRef, Viewer } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { installVoxelRender, VoxelMeshes } from "@basalt/render/voxel";
import { Camera, Renderable, Transform } from "@basalt/scene";
import { type ColumnGenerator, installVoxels, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
import { checkerboard, limb } from "./scene_objects.ts";

const materials = new VoxelMaterials([
  { name: "torch", color: 0xffd070, emits: 14, shape: "cross" },
  { name: "steps", color: 0xb08850, shape: "stairs" },
  { name: "fern", shape: "cross", textures: "fern" },
  { name: "water", color: 0x3070d0, fluid: { spread: 0 } },
]);

const nothing: ColumnGenerator = { name: "nothing", version: 1, generateColumn() {} };

/** A checkerboard whose dark squares are holes. */
function fernTexture(): THREE.DataTexture {
  const texture = checkerboard(THREE.NearestFilter);
  const data = texture.image.data!;
  for (let at = 0; at < data.length; at += 4) if (data[at] < 100) data[at + 3] = 0;
  return texture;
}

/**
 * A porch with a torch, steps, a fern and a pool, across four chunks, with an instance and a model in it.
 * Without `light` the sun casts its shadow. With it, the picture is drawn at noon and then at dusk.
 */
export function drawPorch(
  device: GraphicsDevice,
  subject: (object: THREE.Object3D) => void,
  { origin: [originX, , originZ], light }: { origin: Vec3; light: boolean },
): void {
  const at = (x: number, y: number, z: number): Vec3 => [originX + x, y, originZ + z];
  const place = (x: number, y: number, z: number) => ({ x: originX + x, y, z: originZ + z });
  const game = Game.boot({
    features: [
      installVoxels(() =>
        VoxelWorld.endless({ chunksY: 1, materials, terrain: { seed: 1, generator: nothing } })
      ),
      installRender({ assets: new Assets({ textures: { fern: fernTexture() } }) }),
      installVoxelRender({ viewDistance: 20, light }),
    ],
  });
  const { world } = game;
  const blocks = world.resource(VoxelWorld);
  blocks.fillBox(at(-6, 0, -5), at(6, 2, 5), "grass");
  blocks.fillBox(at(-5, 2, -5), at(2, 6, 0), "stone");
  blocks.fillBox(at(-4, 2, -4), at(1, 5, 0), "empty");
  blocks.fillBox(at(2, 1, 0), at(5, 2, 3), "water");
  blocks.edit(...at(-3, 2, -3), "torch");
  blocks.edit(...at(-3, 2, 2), "steps", { facing: "east" });
  blocks.edit(...at(0, 2, 3), "fern");

  const sun = new THREE.DirectionalLight(0xfff2dd, 2);
  sun.position.set(...at(-4.3, 13, 7.7));
  sun.target.position.set(...at(0, 2, 0));
  sun.castShadow = true;
  Object.assign(sun.shadow.camera, { left: -9, right: 9, top: 9, bottom: -9, far: 30 });
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.05;
  sun.shadow.radius = 0;
  const scene = world.resource(THREE.Scene);
  scene.add(sun, sun.target, new THREE.AmbientLight(0xffffff, 0.8));
  scene.background = new THREE.Color(0x506080);
  scene.fog = new THREE.Fog(0x506080, 8, 30);

  world.spawn([Transform.from({ ...place(1.3, 4.9, 7.1), lookAt: at(-0.5, 2.5, 0) }), Camera]);
  world.spawn([Transform(place(-2.5, 2.5, -1.2)), Renderable.from({ mesh: "sphere" })]);
  const { mesh: arm, elbow } = limb();
  elbow.rotation.z = 0.8;
  subject(arm);
  world.spawn([Transform.from({ ...place(0, 2, -0.8), scale: 0.9 }), NodeRef(arm)]);
  const viewer = new Viewer(game, device);
  viewer.drawStill();
  if (light) {
    world.resource(VoxelMeshes).daylight = 0.35;
    viewer.drawStill();
  }
  game.dispose();
}
