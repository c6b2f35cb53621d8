/**
 * three.js works out a mesh's **bounds** once, and then uses them to skip it when it draws or casts a
 * ray. This keeps them true as vertices are edited, and as bones, morph targets and instances move.
 *
 * @module
 */
import {
  Box3,
  type BufferGeometry,
  type InstancedMesh,
  type Mesh,
  type Object3D,
  Scene,
  type SkinnedMesh,
  Sphere,
} from "../three.ts";
import { GeometryChanges } from "./geometry_changes.ts";
import { PosedBounds } from "./posed_bounds.ts";

interface GeometryRecord {
  readonly changes: GeometryChanges;
  /** Unique to this geometry and its latest edit. */
  revision: number;
  /** Made when a skinned or morphed mesh first needs it. */
  posed: PosedBounds | undefined;
}

/** What an instanced mesh's bounds were last fitted to. */
interface InstancesRecord {
  readonly revision: number;
  readonly matrices: object;
  readonly version: number;
  readonly count: number;
}

const geometries = new WeakMap<BufferGeometry, GeometryRecord>();
const instancedMeshes = new WeakMap<InstancedMesh, InstancesRecord>();
const fixedGroups = new WeakSet<Object3D>();
let lastRevision = 0;

// Scratch space, which holds nothing from one object to the next.
const box = new Box3();
const sphere = new Sphere();

/**
 * Makes a scene that updates bounds along with its world matrices. Every renderer updates those just
 * before it draws, so this also covers a bone that was moved after `SceneSync`.
 */
export function sceneWithUpdatedBounds(): Scene {
  // Not a subclass, since a resource is found by its exact class.
  const scene = new Scene();
  scene.updateMatrixWorld = (force) => {
    Scene.prototype.updateMatrixWorld.call(scene, force);
    updateTree(scene);
  };
  return scene;
}

/** Says whether the meshes in a group come with their bounds and keep their shape, and so need no checks. */
export function setBoundsFixed(group: Object3D, isFixed: boolean): void {
  if (isFixed) fixedGroups.add(group);
  else fixedGroups.delete(group);
}

function updateTree(object: Object3D): void {
  if (!object.visible) return;
  // The others' bounds matter only to picking, which updates them itself.
  if (object.frustumCulled) updateBounds(object);
  const { children } = object;
  if (children.length === 0 || fixedGroups.has(object)) return;
  for (let index = 0; index < children.length; index++) updateTree(children[index]);
}

/** Updates one object's bounds. The world matrices of its bones must be up to date. */
export function updateBounds(object: Object3D): void {
  const mesh = object as Mesh & Partial<SkinnedMesh & InstancedMesh>;
  const { geometry } = mesh;
  const position = geometry?.attributes.position;
  // Batched meshes and vertices that are only on the GPU are their maker's to bound.
  if (!position || "isGLBufferAttribute" in position || "isBatchedMesh" in mesh) return;
  const record = updateGeometry(geometry);
  if (mesh.isInstancedMesh) updateInstanced(object as InstancedMesh, record.revision);
  else if (mesh.skeleton) {
    record.posed ??= new PosedBounds(geometry);
    record.posed.skinned(object as SkinnedMesh, box);
    mesh.boundingBox?.copy(box);
    box.getBoundingSphere(mesh.boundingSphere ??= new Sphere());
  } else if (mesh.morphTargetInfluences?.some(Boolean)) {
    // A plain mesh has only its geometry's bounds, which others may share, so those only grow.
    record.posed ??= new PosedBounds(geometry);
    record.posed.morphed(mesh, box);
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    geometry.boundingSphere!.union(box.getBoundingSphere(sphere));
    geometry.boundingBox?.union(box);
  }
}

function updateGeometry(geometry: BufferGeometry): GeometryRecord {
  let record = geometries.get(geometry);
  if (!record) {
    record = { changes: new GeometryChanges(), revision: 0, posed: undefined };
    geometries.set(geometry, record);
  }
  if (record.changes.check(geometry)) {
    record.revision = ++lastRevision;
    record.posed = undefined;
    refit(geometry);
  }
  return record;
}

function updateInstanced(mesh: InstancedMesh, revision: number): void {
  const { instanceMatrix: matrices, count } = mesh;
  const { version } = matrices;
  const known = instancedMeshes.get(mesh);
  if (
    known?.revision === revision && known.matrices === matrices && known.version === version &&
    known.count === count
  ) return;
  instancedMeshes.set(mesh, { revision, matrices, version, count });
  refit(mesh);
}

/**
 * Computes again whichever bounds exist. Old ones that are large enough stay, since a game may have
 * widened them for a shader that moves vertices.
 */
function refit(shape: BufferGeometry | InstancedMesh): void {
  const { boundingSphere, boundingBox } = shape;
  if (boundingSphere) {
    sphere.copy(boundingSphere);
    shape.computeBoundingSphere();
    const needed = sphere.center.distanceTo(boundingSphere.center) + boundingSphere.radius;
    if (sphere.radius >= needed) boundingSphere.copy(sphere);
  }
  if (boundingBox) {
    box.copy(boundingBox);
    shape.computeBoundingBox();
    if (box.containsBox(boundingBox)) boundingBox.copy(box);
  }
}
