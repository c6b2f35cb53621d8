import type { Entity, Feature } from "@basalt/core";
import { oncePerGame } from "@basalt/core/support";

/** The component of each baked entity, which says what it was baked from. */
export class BakedNode {
  /** Baking makes these. */
  constructor(
    /** The `name` of the file. */
    readonly file: string = "",
    /** The `index` of the node. */
    readonly index: number = -1,
    /** The `name` of the node. */
    readonly name: string = "",
  ) {}
}

/** One baked copy of a file. */
export interface Bake {
  readonly file: string;
  readonly fingerprint: number;
  readonly key: string;
  readonly parent: Entity | undefined;
  /** The root's, and then one for each of the file's `nodes`. */
  readonly entities: readonly Entity[];
}

/** A resource, not a query, since a spawn stays unseen until its system returns. */
export class Bakes {
  all: Bake[] = [];
}

const levels: Feature = oncePerGame((game) => {
  game.register({ "gltf.BakedNode": BakedNode, "gltf.Bakes": Bakes }).world.insert(new Bakes());
});

/** The feature that lets a game bake glTF levels. It is simulation, so a server lists it too. */
export function installLevels(): Feature {
  return levels;
}
