import type { Bundle, GameRandom, Vec3 } from "@basalt/core";
import { Assets } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { Renderable } from "@basalt/scene";
import { BALL, LUMP, model, type Piece, piece, prism } from "./modelling.ts";

const BARK = 0x7a5236;
const PINE = prism(6, 0);
const TRUNK = prism(5, 0.7);

/** A horizontal ring of radius 1, or a disc if `inner` is 0. */
export function ring(inner: number): THREE.BufferGeometry {
  return new THREE.RingGeometry(inner, 1, 40).rotateX(-Math.PI / 2);
}

/** The meshes and materials that every example has. Transparent ones cast no shadow. */
export function commonAssets(): Assets {
  return new Assets({
    meshes: {
      shard: new THREE.TetrahedronGeometry(0.7),
      ring: ring(0.86),
      disc: ring(0),
      boulder: model(
        piece(LUMP, 0xa7a9b0, [1, 0.75, 0.9], [0, 0.15, 0], [0.3, 0, 0.2]),
        piece(LUMP, 0x8f929c, 0.5, [0.5, 0.08, 0.2]),
      ),
      pine: model(
        piece(TRUNK, BARK, [0.24, 0.8, 0.24], [0, 0.1, 0]),
        piece(PINE, 0x2c7350, [1.3, 1, 1.3], [0, 0.85, 0]),
        piece(PINE, 0x358457, [1, 0.9, 1], [0, 1.35, 0], [0, 0.5, 0]),
        piece(PINE, 0x44975f, [0.66, 0.75, 0.66], [0, 1.82, 0]),
      ),
      oak: model(
        piece(TRUNK, BARK, [0.28, 1.2, 0.28], [0, 0.3, 0]),
        piece(LUMP, 0x6db043, 1.4, [0, 1.25, 0]),
        piece(LUMP, 0x86c24e, 0.9, [0.4, 1.6, 0.15], [1, 0, 0]),
        piece(LUMP, 0x5a9e3f, 0.8, [-0.45, 1, 0.25], [0, 1, 0]),
      ),
    },
    materials: {
      painted: new THREE.MeshLambertMaterial({ vertexColors: true }),
      cloud: new THREE.MeshLambertMaterial({ vertexColors: true, emissive: 0xb4b9c4 }),
      glow: new THREE.MeshBasicMaterial({ transparent: true, fog: false }),
      haze: new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.6, depthWrite: false }),
      wash: new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.2, depthWrite: false }),
    },
  });
}

/** Shows a mesh that `model` made. `color` multiplies its vertex colours. */
export function painted(mesh: string, color = 0xffffff): Bundle {
  return [Renderable.from({ mesh, material: "painted", color })];
}

/** A cloud of three balls, about `size` long. Draw it with the material `cloud`. */
export function cloud(random: GameRandom, [x, y, z]: Vec3, size: number): Piece[] {
  const yaw = random.range(-0.7, 0.7);
  return [-1, 0, 1].map((place) => {
    const width = size * (place === 0 ? 0.6 : random.range(0.35, 0.48));
    const along = 0.32 * size * place;
    const at: Vec3 = [x + along * Math.cos(yaw), y + 0.1 * width, z + along * Math.sin(yaw)];
    return piece(BALL, 0xb8b8b8, [width, 0.55 * width, 0.85 * width], at, [0, yaw + place, 0]);
  });
}
