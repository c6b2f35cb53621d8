/** Every way of drawing particles, in one picture. It runs in a browser too. */
import { Game, type Vec3 } from "@basalt/core";
import { Assets, type GraphicsDevice, installRender, Viewer } from "@basalt/render";
import { burst, installParticles, particleEffect } from "@basalt/render/effects";
import * as THREE from "@basalt/render/three";
import { Camera, Renderable, Transform } from "@basalt/scene";

const Smoke = particleEffect({ life: [0.6, 1.5], speed: 1.5, size: 1.2, opacity: [1, 0] });
const Fire = particleEffect({
  ...Smoke.options,
  color: [0x804010, 0x600000],
  blending: "additive",
});
const Tiles = particleEffect({ speed: 1.6, size: 0.5, spin: [-3, 3], texture: "halves" });
const Streaks = particleEffect({ speed: 2, size: 0.15, stretch: 0.3, color: 0x40ff80 });
const Chips = particleEffect({ mesh: "box", speed: 1.6, size: 0.35, spin: [-3, 3] });
const Ghosts = particleEffect({
  mesh: "rainbow",
  material: "painted",
  life: [0.6, 2],
  speed: 1.5,
  size: 0.6,
  opacity: [1, 0],
});

const Solids = particleEffect({ ...Ghosts.options, opacity: 1 });
/** It is made first and must be drawn last, since it is the nearest. */
const Veil = particleEffect({ speed: 0, size: 1.5, color: 0xff0000 });

function makeAssets(): Assets {
  const rainbow = new THREE.BoxGeometry();
  const { position } = rainbow.attributes;
  const colors = Float32Array.from(
    { length: 4 * position.count },
    (_, at) => at % 4 === 3 ? 1 : position.getComponent(at >> 2, at % 4) + 0.5,
  );
  rainbow.setAttribute("color", new THREE.BufferAttribute(colors, 4));
  const halves = new THREE.DataTexture(Uint8Array.of(255, 0, 255, 255, 255, 255, 0, 128), 2, 1);
  halves.needsUpdate = true;
  return new Assets({
    meshes: { rainbow },
    materials: { painted: new THREE.MeshBasicMaterial({ vertexColors: true }) },
    textures: { halves },
  });
}

/** Between its pictures the particles move, and one effect outgrows its buffers. */
export function drawParticles(
  device: GraphicsDevice,
  subject: (object: THREE.Object3D) => void,
  [originX, , originZ]: Vec3,
): void {
  const game = Game.boot({
    features: [installRender({ assets: makeAssets() }), installParticles()],
  });
  const { world } = game;
  const viewer = new Viewer(game, device);
  const at = (x: number, y: number, z = 0): Vec3 => [originX + x, y, originZ + z];
  const scene = world.resource(THREE.Scene);
  scene.background = new THREE.Color(0x203048);
  scene.fog = new THREE.Fog(0x203048, 5, 14);
  scene.add(new THREE.HemisphereLight(0xffffff, 0x202020, 3));
  world.spawn([Transform.from({ x: originX + 1, y: 1, z: originZ + 6, lookAt: at(0, 0) }), Camera]);
  const pillar = Transform.from({ x: originX - 1.3, y: 1.3, z: originZ });
  world.spawn([pillar, Renderable.from({ mesh: "box", color: 0x808080 })]);
  // It must not be mistaken for `Solids`, whose colours advance the other way round.
  const painted = Renderable.from({ mesh: "rainbow", material: "painted" });
  world.spawn([Transform({ x: originX - 4, z: originZ }), painted]);

  burst(world, Veil, { at: at(-1.5, 1.2, 2) });
  burst(world, Solids, { at: at(3.6, 0), count: 2 });
  burst(world, Smoke, { at: at(-2.6, 1.3), count: 8, color: 0xffffff });
  burst(world, Smoke, { at: at(-2.4, 1.3), count: 8, color: 0x2060ff });
  burst(world, Fire, { at: at(0, 1.3), count: 20 });
  burst(world, Tiles, { at: at(2.4, 1.3), count: 6 });
  burst(world, Streaks, { at: at(-2.6, -1.3), count: 12 });
  burst(world, Chips, { at: at(0, -1.3), count: 8, color: 0xe0a050 });
  burst(world, Ghosts, { at: at(2.4, -1.3), count: 6 });
  game.step(10);
  viewer.drawStill();
  burst(world, Fire, { at: at(0, 0, -5), count: 60 });
  game.step(20);
  subject(scene.getObjectByName("ParticleEffects")!);
  viewer.drawStill();
  game.dispose();
}
