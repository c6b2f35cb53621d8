/**
 * A file's **scene graph** starts at node 0. A **transform** node places and names its one child, a
 * **group** has many children, and a **shape** shows a model.
 *
 * @module
 */
import type { Cursor } from "./cursor.ts";
import {
  aboutPivot,
  boundsOf,
  compose,
  IDENTITY,
  type Placement,
  placementOf,
} from "./placement.ts";
import type { VoxInstance, VoxModel } from "./vox_file.ts";

const MAX_INSTANCES = 65_536;
const MAX_DEPTH = 256;

/** Nodes may be shared, so a few empty groups could take for ever to walk and yield no instance. */
const MAX_VISITS = 4 * MAX_INSTANCES;

interface Labels {
  readonly name: string | undefined;
  readonly hidden: boolean;
}

interface Node extends Labels {
  readonly children: readonly number[];
  readonly placement?: Placement;
  readonly layer?: number;
  readonly model?: number;
}

/** What a node takes over from those above it. */
interface Inherited extends Labels {
  readonly placement: Placement;
  readonly layer: VoxInstance["layer"];
}

const TOP: Inherited = { name: undefined, hidden: false, placement: IDENTITY, layer: undefined };

/** Gathers a file's nodes and layers, in any order, and flattens them to instances. */
export class SceneGraph {
  readonly #nodes = new Map<number, Node>();
  readonly #layers = new Map<number, Labels>();

  readLayer(chunk: Cursor): void {
    this.#layers.set(chunk.int(), readLabels(chunk));
  }

  /** Of an animation's frames, and of its models, only the first is read. */
  readNode(kind: "nTRN" | "nGRP" | "nSHP", chunk: Cursor): void {
    const id = chunk.int();
    const { name, hidden } = readLabels(chunk);
    const children: number[] = [];
    if (this.#nodes.has(id)) throw new Error(`${chunk.label} defines node ${id} a second time`);
    let placement: Placement | undefined;
    let layer: number | undefined;
    let model: number | undefined;
    if (kind === "nTRN") {
      children.push(chunk.int());
      chunk.skip(4); // Reserved.
      layer = chunk.int();
      if (chunk.count() > 0) placement = placementOf(chunk.label, chunk.attributes());
    } else if (kind === "nGRP") {
      const count = chunk.count();
      if (count > MAX_VISITS) {
        throw new Error(`${chunk.label} has ${count} children, and the limit is ${MAX_VISITS}`);
      }
      while (children.length < count) children.push(chunk.int());
    } else if (chunk.count() > 0) model = chunk.int();
    this.#nodes.set(id, { name, hidden, children, placement, layer, model });
  }

  /** Without any node, each model stands once, with its pivot at the origin. */
  instancesOf(models: readonly VoxModel[]): VoxInstance[] {
    const instances: VoxInstance[] = [];
    const ancestors = new Set<number>();
    let visits = 0;
    const add = (model: number, { name, layer, hidden, placement }: Inherited): void => {
      if (instances.length === MAX_INSTANCES) throw tooBig(`${MAX_INSTANCES} instances`);
      const { size } = models[model];
      const placed = compose(placement, aboutPivot(size));
      instances.push({ model, name, layer, hidden, ...placed, bounds: boundsOf(placed, size) });
    };
    const visit = (id: number, above: Inherited): void => {
      const node = this.#nodes.get(id);
      if (!node) throw new Error(`the scene needs node ${id}, which is missing`);
      if (ancestors.has(id)) throw new Error(`node ${id} of the scene contains itself`);
      if (ancestors.size === MAX_DEPTH) throw tooBig(`${MAX_DEPTH} levels of nodes`);
      if (++visits > MAX_VISITS) throw tooBig(`${MAX_VISITS} uses of nodes`);
      const here = this.#inherit(above, node);
      if (node.model !== undefined) {
        if (!models[node.model]) {
          throw new Error(`node ${id} shows model ${node.model}, which is missing`);
        }
        return add(node.model, here);
      }
      ancestors.add(id);
      for (const child of node.children) visit(child, here);
      ancestors.delete(id);
    };
    if (this.#nodes.size > 0) visit(0, TOP);
    else models.forEach((_, model) => add(model, TOP));
    return instances;
  }

  #inherit(above: Inherited, { name, hidden, placement, layer: id = -1 }: Node): Inherited {
    const layer = id < 0 ? undefined : this.#layers.get(id);
    return {
      name: name ?? above.name,
      hidden: above.hidden || hidden || layer?.hidden === true,
      placement: placement ? compose(above.placement, placement) : above.placement,
      layer: id < 0 ? above.layer : { id, name: layer?.name },
    };
  }
}

function readLabels(chunk: Cursor): Labels {
  const attributes = chunk.attributes();
  return { name: attributes.get("_name") || undefined, hidden: attributes.get("_hidden") === "1" };
}

function tooBig(limit: string): Error {
  return new Error(`the scene passes the limit of ${limit}. Split it into several files`);
}
