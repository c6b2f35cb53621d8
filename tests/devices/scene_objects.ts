/** What the reference scenes are built from. It runs in a browser too. */
import * as THREE from "@basalt/render/three";

export type Point = readonly [x: number, y: number, z: number];

export const WIDTH = 150, HEIGHT = 100;

export function cameraAt(
  at: Point = [3, 3.5, 6],
  aspect = WIDTH / HEIGHT,
): THREE.PerspectiveCamera {
  const camera = new THREE.PerspectiveCamera(45, aspect, 0.5, 60);
  camera.position.set(...at);
  camera.lookAt(0, 0.5, 0);
  return camera;
}

export function sceneOf(...objects: THREE.Object3D[]): THREE.Scene {
  const scene = new THREE.Scene().add(...objects);
  scene.background = new THREE.Color(0x87b5e0);
  return scene;
}

export function placed<T extends THREE.Object3D>(object: T, at: Point): T {
  object.position.set(...at);
  return object;
}

export const matte = (color: number): THREE.Material => new THREE.MeshLambertMaterial({ color });
export const unlit = (color: number): THREE.MeshBasicMaterial =>
  new THREE.MeshBasicMaterial({ color });

export function box(material: THREE.Material, at: Point, size = 1): THREE.Mesh {
  return placed(new THREE.Mesh(new THREE.BoxGeometry(size, size, size), material), at);
}

export function ball(material: THREE.Material, at: Point, radius = 0.8): THREE.Mesh {
  return placed(new THREE.Mesh(new THREE.SphereGeometry(radius, 20, 12), material), at);
}

export function ground(material = matte(0x7fa65a), size = 9): THREE.Mesh {
  return new THREE.Mesh(new THREE.PlaneGeometry(size, size).rotateX(-Math.PI / 2), material);
}

/** An ambient light and a sun, which casts shadows if asked. */
export function daylight({ shadows = false } = {}): THREE.Object3D[] {
  const sun = placed(new THREE.DirectionalLight(0xfff2dd, 2.4), [-4, 7, 3]);
  sun.castShadow = shadows;
  sun.shadow.camera.far = 20;
  sun.shadow.normalBias = 0.03;
  return [new THREE.AmbientLight(0xffffff, 0.7), sun];
}

/** Eight squares a side, with a red corner that shows which way round it lies. */
export function checkerboard(filter: THREE.MagnificationTextureFilter): THREE.DataTexture {
  const texels = Array.from({ length: 64 }, (_, index) => {
    const x = index % 8, y = index >> 3;
    if (x < 3 && y < 2) return [210, 50, 40, 255];
    return (x + y) % 2 ? [235, 225, 190, 255] : [50, 80, 130, 255];
  });
  const texture = new THREE.DataTexture(new Uint8Array(texels.flat()), 8, 8);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.magFilter = texture.minFilter = filter;
  texture.needsUpdate = true;
  return texture;
}

/** A column on two bones. Turning `elbow` bends its upper half. */
export function limb(): { mesh: THREE.SkinnedMesh; elbow: THREE.Bone } {
  const geometry = new THREE.BoxGeometry(0.7, 3, 0.7, 1, 6, 1).translate(0, 1.5, 0);
  const { position } = geometry.attributes;
  const bones = [];
  const weights = [];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const upper = THREE.MathUtils.clamp(position.getY(vertex) - 1, 0, 1);
    bones.push(0, 1, 0, 0);
    weights.push(1 - upper, upper, 0, 0);
  }
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(bones, 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights, 4));
  const elbow = placed(new THREE.Bone(), [0, 1.5, 0]);
  const root = new THREE.Bone().add(elbow);
  const mesh = new THREE.SkinnedMesh(geometry, matte(0xe08a3c)).add(root);
  mesh.updateMatrixWorld();
  mesh.bind(new THREE.Skeleton([root, elbow]));
  return { mesh, elbow };
}
