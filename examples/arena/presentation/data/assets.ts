import type { Assets } from "@basalt/render";
import { loadAssets } from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import { commonAssets } from "../../../common/assets.ts";
import { KINDS } from "../../shared/kinds.ts";

/** A level slice of a ring of radius 1, that reaches `arc` to each side of -Z. */
function slice(inner: number, arc: number): THREE.BufferGeometry {
  const half = Math.acos(arc);
  return new THREE.RingGeometry(inner, 1, 20, 1, Math.PI / 2 - half, 2 * half).rotateX(
    -Math.PI / 2,
  );
}

/** `base` is the address of the example's folder, or of any file in it. */
export async function loadModels(base: string | URL): Promise<Assets> {
  const assets = commonAssets();
  assets.add({
    meshes: {
      slash: slice(0.6, KINDS.hero.arc),
      "raider reach": slice(0, KINDS.raider.arc),
      "giant reach": slice(0, KINDS.giant.arc),
    },
    materials: {
      faceted: new THREE.MeshLambertMaterial({ vertexColors: true, flatShading: true }),
    },
  });
  const models = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, `assets/${kind}.glb`]));
  await loadAssets({ models }, { base, into: assets });
  return assets;
}

/** Gives a loaded object shadows, and a material that is cheaper than glTF's own. */
export function paint(object: THREE.Object3D, assets: Assets, castShadow = true): THREE.Object3D {
  object.traverse((part) => {
    if (!(part instanceof THREE.Mesh)) return;
    Object.assign(part, { material: assets.material("faceted"), castShadow, receiveShadow: true });
  });
  return object;
}
