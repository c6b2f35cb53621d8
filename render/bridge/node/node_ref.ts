import { refuse } from "@basalt/core/support";
import { Object3D } from "../three.ts";

/** The component that mounts a three.js object on an entity. */
export interface NodeRef {
  /** The object. Its own position, rotation and scale are relative to the entity. */
  readonly node: Object3D;
}

/** The type of {@linkcode NodeRef}. */
export interface NodeRefType {
  /** Makes the part that mounts an object. */
  (node: Object3D): NodeRef;
  /** The same. */
  new (node: Object3D): NodeRef;
  /** Keeps it out of digests, snapshots and saves. */
  readonly transient: true;
}

/**
 * Mounts any three.js object on an entity, which it follows until the component or the entity goes.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender, NodeRef } from "@basalt/render";
 * import * as THREE from "@basalt/render/three";
 * import { Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installRender()] });
 * const lamp = new THREE.PointLight();
 * game.world.spawn([Transform({ y: 3 }), NodeRef(lamp)]);
 * game.step();
 * assertEquals(lamp.getWorldPosition(new THREE.Vector3()).y, 3);
 * ```
 */
export const NodeRef: NodeRefType = Object.assign(
  // A function, since a class cannot be called.
  function NodeRef(node: Object3D): NodeRef {
    if (!(node instanceof Object3D)) refuse("make a NodeRef", "the node", "a THREE.Object3D", node);
    return Object.freeze(Object.assign(Object.create(NodeRef.prototype), { node }));
  },
  { transient: true },
) as NodeRefType;
