/**
 * A fountain of about 100,000 particles, in Basalt and in three.quarks. They fall, spin, and change
 * colour, size and opacity. In each frame about 830 end, and as many start.
 *
 * @module
 */
import { installRender } from "@basalt/render";
import { installParticles, particleEffect, ParticleEmitter } from "@basalt/render/effects";
import * as THREE from "@basalt/render/three";
import { Camera, Transform } from "@basalt/scene";
import * as quarks from "three.quarks";
import { warmGame } from "./harness.ts";

export const COUNT = 100_000;
const DT = 1 / 60;
const LIFE = [1.5, 2.5] as const;
const RATE = COUNT / 2;
/** Longer than any life. */
const FRAMES_TO_FILL = 160;

export interface Fountain {
  /** Updates the particles and fills their instances, for one frame. */
  run(): void;
  /** How many instances would be drawn. */
  drawn(): number;
}

/** Only Basalt sorts `"billboards"` by depth. */
export const LOOKS = ["additive billboards", "billboards", "meshes"] as const;
type Look = typeof LOOKS[number];

export function basaltFountain(look: Look, rate = RATE): Fountain {
  const Drops = particleEffect({
    life: LIFE,
    speed: [4, 8],
    direction: [0, 1, 0],
    spread: 0.5,
    gravity: 1,
    color: [0xffff00, 0xff0000],
    size: [0.2, 0.05],
    opacity: look === "meshes" ? 1 : [1, 0],
    spin: [-3, 3],
    blending: look === "additive billboards" ? "additive" : "normal",
    mesh: look === "meshes" ? "box" : undefined,
  });
  const game = warmGame([installRender(), installParticles({ maxParticles: 2 * COUNT })]);
  game.world.spawn([Transform.from({ x: 9, y: 5, z: 20, lookAt: [0, 0, 0] }), Camera]);
  game.world.spawn([Transform, new ParticleEmitter(Drops, { rate })], { transient: true });
  const scene = game.world.resource(THREE.Scene);
  return filled({
    run: () => game.frame(DT),
    drawn: () => (scene.getObjectByName("Particles") as THREE.InstancedMesh).count,
  });
}

export function quarksFountain(look: Look): Fountain {
  const isMesh = look === "meshes";
  const blending = look === "additive billboards" ? THREE.AdditiveBlending : THREE.NormalBlending;
  const spin = new quarks.IntervalValue(-3, 3);
  const system = new quarks.ParticleSystem({
    looping: true,
    worldSpace: true,
    startLife: new quarks.IntervalValue(...LIFE),
    startSpeed: new quarks.IntervalValue(4, 8),
    startSize: new quarks.ConstantValue(0.2),
    startRotation: isMesh ? new quarks.RandomQuatGenerator() : new quarks.IntervalValue(0, 6.28),
    emissionOverTime: new quarks.ConstantValue(RATE),
    shape: new quarks.ConeEmitter({ radius: 0.001, angle: 0.5 }),
    material: new THREE.MeshBasicMaterial({ transparent: !isMesh, blending }),
    renderMode: isMesh ? quarks.RenderMode.Mesh : quarks.RenderMode.BillBoard,
    ...isMesh && { instancingGeometry: new THREE.BoxGeometry() },
    behaviors: [
      new quarks.ApplyForce(new quarks.Vector3(0, -1, 0), new quarks.ConstantValue(9.81)),
      new quarks.ColorOverLife(
        new quarks.Gradient(
          [[new quarks.Vector3(1, 1, 0), 0], [new quarks.Vector3(1, 0, 0), 1]],
          [[1, 0], [isMesh ? 1 : 0, 1]],
        ),
      ),
      new quarks.SizeOverLife(
        new quarks.PiecewiseBezier([[new quarks.Bezier(1, 0.75, 0.5, 0.25), 0]]),
      ),
      isMesh
        ? new quarks.Rotation3DOverLife(
          new quarks.AxisAngleGenerator(new quarks.Vector3(0.6, 0, 0.8), spin),
        )
        : new quarks.RotationOverLife(spin),
    ],
  });
  const renderer = new quarks.BatchedRenderer();
  new THREE.Scene().add(renderer, system.emitter);
  renderer.addSystem(system);
  return filled({
    run: () => renderer.update(DT),
    drawn: () => (renderer.batches[0].geometry as THREE.InstancedBufferGeometry).instanceCount,
  });
}

function filled(fountain: Fountain): Fountain {
  for (let frame = 0; frame < FRAMES_TO_FILL; frame++) fountain.run();
  return fountain;
}
