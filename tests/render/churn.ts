/**
 * Spawns, despawns and remeshes for 10,000 rounds, and prints what is held after each 2,500. Run it with
 * `--v8-flags=--expose-gc`.
 *
 * @module
 */
import { despawnAfter, Game, tag } from "@basalt/core";
import { Animator, dress, installRender, NodeRef, Viewer } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { installVoxelRender } from "@basalt/render/voxel";
import { Camera, Renderable, Transform } from "@basalt/scene";
import { installVoxels, VoxelWorld } from "@basalt/voxel";
import { openDevice } from "@basalt/backend";
import { WebGPURenderer } from "three/webgpu";

const Lamp = tag("Lamp");
const glass = new THREE.MeshBasicMaterial();
const lamps = dress(Lamp, (_world, _entity, _lamp, attach) => {
  const node = new THREE.Mesh(new THREE.PlaneGeometry(), glass);
  node.animations = [new THREE.AnimationClip("swing", 1, [])];
  attach([NodeRef(node), new Animator("swing")]);
});
const voxels = installVoxels(() => new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 1 }));
using game = Game.boot({ features: [installRender(), voxels, installVoxelRender(), lamps] });
await using device = await openDevice({ width: 16, height: 16 });
const { world } = game;
const viewer = new Viewer(game, device);
const undisposed = new Set<THREE.BufferGeometry>();
world.spawn([Transform({ z: 80 }), Camera]);
world.resource(VoxelWorld).edit(1, 1, 1, "stone");
// These two stay. Once nothing uses a material, three drops its shader, and each draw would compile it anew.
world.resource(VoxelWorld).edit(world.resource(VoxelWorld).sizeX - 2, 1, 1, "stone");
world.spawn([Transform, Lamp]);

const held = [];
for (let round = 1; round <= 10_000; round++) {
  world.spawn([
    Transform,
    Lamp,
    Renderable.from({ mesh: round % 2 ? "box" : "cone" }),
    despawnAfter(0.05),
  ]);
  world.resource(VoxelWorld).edit(5, 5, 5, round % 2 ? "sand" : "empty");
  game.step();
  world.resource(THREE.Scene).traverse((object) => {
    const { geometry } = object as THREE.Mesh;
    if (!geometry || undisposed.has(geometry)) return;
    undisposed.add(geometry);
    geometry.addEventListener("dispose", () => undisposed.delete(geometry));
  });
  if (round % 20 === 0) viewer.draw();
  if (round % 2500 !== 0) continue;
  await device.readPixels();
  for (let pass = 0; pass < 3; pass++) {
    (globalThis as unknown as { gc(): void }).gc();
    await new Promise((resolve) => setTimeout(resolve));
  }
  const { heapUsed, external } = Deno.memoryUsage();
  const onGpu = device.rendererAs(WebGPURenderer)?.info.memory.geometries;
  held.push({ geometries: undisposed.size, onGpu, bytes: heapUsed + external });
}
console.log(JSON.stringify({ backend: device.backend, held }));
