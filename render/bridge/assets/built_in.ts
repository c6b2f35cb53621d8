import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  type Material,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  SphereGeometry,
} from "../three.ts";

/** Each fits the unit box, which is a `Renderable`'s default bounds. */
export function builtInMeshes(): Record<string, BufferGeometry> {
  return {
    box: new BoxGeometry(),
    sphere: new SphereGeometry(0.5, 16, 12),
    cylinder: new CylinderGeometry(0.5, 0.5, 1, 16),
    cone: new ConeGeometry(0.5, 1, 16),
    plane: new PlaneGeometry().rotateX(-Math.PI / 2),
  };
}

export function builtInMaterials(): Record<string, Material> {
  return { matte: new MeshLambertMaterial(), unlit: new MeshBasicMaterial() };
}
