/** Checks that the counts in a file agree with each other, and reserves the memory they ask for. */
import type { AccessorChecker } from "./gltf_accessors.ts";
import {
  type AccessorType,
  type AnimationJson,
  FLOAT,
  INDEX_TYPES,
  invalid,
  type NodeJson,
  type PrimitiveJson,
  WIDTHS,
} from "./gltf_json.ts";

/** Roughly what three.js takes for an object in a scene or a track in a clip, and for a matrix. */
const OBJECT_BYTES = 2000;
const MATRIX_BYTES = 200;
const TRIANGLE_STRIP = 5;

const ATTRIBUTE_TYPES = new Map<string, AccessorType[]>([
  ["POSITION", ["VEC3"]],
  ["NORMAL", ["VEC3"]],
  ["TEXCOORD_0", ["VEC2", "VEC3", "VEC4"]],
  ["COLOR_0", ["VEC3", "VEC4"]],
  ["JOINTS_0", ["VEC4"]],
  ["WEIGHTS_0", ["VEC4"]],
  ["TRANSLATION", ["VEC3"]],
  ["ROTATION", ["VEC4"]],
  ["SCALE", ["VEC3"]],
]);
const MORPHED = ["POSITION", "NORMAL", "COLOR_0"];
const CHANNEL_TYPES: Record<string, AccessorType> = {
  translation: "VEC3",
  rotation: "VEC4",
  scale: "VEC3",
  weights: "SCALAR",
};

/** It also drops the primitives and channels that have no effect. */
export function checkSizes(meshes: readonly number[], accessors: AccessorChecker): void {
  const { json } = accessors;
  for (const index of meshes) {
    const mesh = json.meshes[index];
    mesh.primitives = mesh.primitives.filter((primitive, at) => {
      // glTF says to skip such a primitive.
      if (primitive.attributes.POSITION === undefined) return false;
      checkPrimitive(primitive, `meshes[${index}].primitives[${at}]`, accessors);
      return true;
    });
  }
  json.nodes.forEach((node, index) => checkNode(node, `nodes[${index}]`, accessors));
  json.skins.forEach(({ joints, inverseBindMatrices }, index) => {
    if (inverseBindMatrices === undefined) return;
    const place = `skins[${index}].inverseBindMatrices`;
    const { count } = accessors.check(inverseBindMatrices, place, "MAT4");
    if (count < joints.length) throw invalid(`${place} has ${count} for ${joints.length} joints`);
  });
  json.animations.forEach((clip, index) => checkClip(clip, `animations[${index}]`, accessors));
}

/** Whether three.js gives it morph weights. */
export function hasMorphTargets({ targets = [] }: PrimitiveJson): boolean {
  return targets.some((target) => MORPHED.some((name) => target[name] !== undefined));
}

function checkPrimitive(primitive: PrimitiveJson, place: string, accessors: AccessorChecker): void {
  const { attributes, indices, targets = [], mode = 0 } = primitive;
  const vertices = accessors.json.accessors[attributes.POSITION].count;
  for (const [name, index] of Object.entries(attributes)) {
    checkAttribute(index, name, `${place}.attributes`, vertices, accessors);
  }
  targets.forEach((target, at) => {
    for (const name of MORPHED) {
      if (target[name] === undefined) continue;
      checkAttribute(target[name], name, `${place}.targets[${at}]`, vertices, accessors);
    }
  });

  let corners = vertices;
  if (indices !== undefined) {
    const { componentType, count } = accessors.check(indices, `${place}.indices`, "SCALAR");
    if (!INDEX_TYPES.includes(componentType)) {
      throw invalid(`${place}.indices are not unsigned integers`);
    }
    corners = count;
  }
  if (mode < TRIANGLE_STRIP) return;
  if (corners < 3) throw invalid(`${place} is a strip or fan of ${corners} vertices`);
  // three.js lists the three corners of each triangle in an ordinary array.
  accessors.budget.reserve(corners * 3 * Float64Array.BYTES_PER_ELEMENT, place);
}

function checkAttribute(
  index: number,
  name: string,
  holder: string,
  needed: number,
  accessors: AccessorChecker,
): void {
  const place = `${holder}.${name}`;
  const { count } = accessors.check(index, place, ...ATTRIBUTE_TYPES.get(name) ?? []);
  if (count < needed) throw invalid(`${place} has ${count} values, but needs ${needed}`);
}

/** Any number of nodes can place one mesh, and each any number of times. */
function checkNode(node: NodeJson, place: string, accessors: AccessorChecker): void {
  const { json, budget } = accessors;
  budget.reserve(OBJECT_BYTES, place);
  if (node.mesh === undefined) return;

  const attributes = Object.entries(node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {});
  const instances = attributes.length > 0 ? json.accessors[attributes[0][1]].count : 0;
  for (const [name, index] of attributes) {
    checkAttribute(index, name, `${place}.EXT_mesh_gpu_instancing`, instances, accessors);
  }
  const joints = node.skin === undefined ? 0 : json.skins[node.skin].joints.length;
  const primitiveBytes = OBJECT_BYTES + (instances + joints) * MATRIX_BYTES;
  budget.reserve(json.meshes[node.mesh].primitives.length * primitiveBytes, place);
}

function checkClip(clip: AnimationJson, holder: string, accessors: AccessorChecker): void {
  const { json, budget } = accessors;
  clip.channels = clip.channels.filter(({ sampler, target: { node, path } }, at) => {
    const place = `${holder}.channels[${at}]`;
    if (!clip.samplers[sampler]) throw invalid(`${place} has sampler ${sampler}, which is missing`);
    // Such a channel belongs to an extension that is not read.
    if (node === undefined || !Object.hasOwn(CHANNEL_TYPES, path)) return false;

    const { input, output, interpolation } = clip.samplers[sampler];
    const times = accessors.check(input, `the input of ${place}`, "SCALAR");
    if (times.count === 0) return false;
    if (times.componentType !== FLOAT) throw invalid(`the input of ${place} is not floats`);
    const isWeights = path === "weights";
    const types = isWeights ? [] : [CHANNEL_TYPES[path]];
    const values = accessors.check(output, `the output of ${place}`, ...types);
    const perKey = values.count / times.count / (interpolation === "CUBICSPLINE" ? 3 : 1);
    if (isWeights ? !Number.isInteger(perKey) : perKey !== 1) {
      throw invalid(`${place} has ${values.count} values for ${times.count} keys`);
    }

    // Each track gets its own copy of values that are not floats.
    const copied = values.componentType === FLOAT ? 0 : values.count * WIDTHS[values.type];
    const { mesh } = json.nodes[node];
    const tracks = isWeights && mesh !== undefined ? json.meshes[mesh].primitives.length : 1;
    budget.reserve(tracks * (OBJECT_BYTES + copied * Float32Array.BYTES_PER_ELEMENT), place);
    return true;
  });
}
