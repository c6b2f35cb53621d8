/**
 * A track finds its object by name, in whichever copy of a model it is played on. So each object
 * that a clip moves needs a name of its own before three.js makes the tracks.
 *
 * @module
 */
import { type AnimationClip, type Mesh, type Object3D, PropertyBinding } from "../three.ts";
import type { AnimationJson, ChannelJson, GltfJson } from "./gltf_json.ts";

/** A plugin of three.js's glTF loader that holds a file's clips back until its scene is made. */
export class GltfClips {
  readonly name = "BASALT_clips";
  readonly #clips: AnimationJson[];
  /** The meshes whose weights are animated. Channels name them by indices after the last node's. */
  readonly #morphed: Object3D[] = [];

  constructor(readonly json: GltfJson) {
    this.#clips = json.animations;
    json.animations = [];
  }

  loadNode(index: number): Promise<Object3D> | null {
    const mesh = this.#morphed[index - this.json.nodes.length];
    return mesh ? Promise.resolve(mesh) : null;
  }

  /** `objects` has one for each node, and `load` asks the loader for a clip. */
  async read(
    scene: Object3D,
    objects: readonly Object3D[],
    load: (index: number) => Promise<AnimationClip>,
  ): Promise<AnimationClip[]> {
    const nodes = new Set(objects);
    const inScene = new Set<Object3D>();
    scene.traverse((object) => inScene.add(object));
    const names = new UniqueNames([...inScene, ...objects]);
    const outside = new Set<string>();

    const channelsOf = (channel: ChannelJson): ChannelJson[] => {
      const { node, path } = channel.target;
      // three.js would miss the mesh of a joint or a lamp, and take those of a group's child nodes.
      const targets = path === "weights"
        ? ownObjectsOf(objects[node], nodes).filter((each) => (each as Mesh).morphTargetInfluences)
        : [objects[node]];
      return targets.map((target) => {
        names.ensure(target, `node_${node}`);
        if (!inScene.has(target)) outside.add(target.name);
        if (path !== "weights") return channel;
        const index = this.json.nodes.length + this.#morphed.push(target) - 1;
        return { ...channel, target: { node: index, path } };
      });
    };
    this.json.animations = this.#clips.map((clip) => ({
      ...clip,
      channels: clip.channels.flatMap(channelsOf),
    }));

    const clips = await Promise.all(this.#clips.map((_, index) => load(index)));
    // Dropped only now, so that they still count towards their clip's duration.
    for (const clip of clips) {
      clip.tracks = clip.tracks.filter(({ name }) =>
        !outside.has(PropertyBinding.parseTrackName(name).nodeName)
      );
    }
    return clips;
  }
}

/** A node's object and what three.js put below it, without the nodes below it. */
export function ownObjectsOf(object: Object3D, nodes: ReadonlySet<Object3D>): Object3D[] {
  const own = [object];
  for (const each of own) {
    for (const child of each.children) if (!nodes.has(child)) own.push(child);
  }
  return own;
}

/** The first object of a name keeps it, since that is the one which a search finds. */
class UniqueNames {
  readonly #owners = new Map<string, Object3D>();

  constructor(objects: readonly Object3D[]) {
    for (const object of objects) {
      if (object.name && !this.#owners.has(object.name)) this.#owners.set(object.name, object);
    }
  }

  ensure(object: Object3D, fallback: string): void {
    if (this.#owners.get(object.name) === object) return;
    const stem = object.name || fallback;
    object.name = stem;
    for (let suffix = 1; this.#owners.has(object.name); suffix++) object.name = `${stem}_${suffix}`;
    this.#owners.set(object.name, object);
  }
}
