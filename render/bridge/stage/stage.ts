import type { Entity, World } from "@basalt/core";
import { checkFinite } from "@basalt/core/support";
import { type CameraViewOptions, currentView, drawnView, viewCamera } from "@basalt/scene";
import { NodeRef } from "../node/node_ref.ts";
import type { Layers, Object3D, OrthographicCamera, PerspectiveCamera, Scene } from "../three.ts";
import { pick, type Picked } from "./pick.ts";
import { StageParts } from "./stage_parts.ts";

/**
 * The transient resource that relates a world's entities to its three.js scene.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender, Stage } from "@basalt/render";
 * import { Camera, Renderable, Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installRender()] });
 * const { world } = game, crate = world.spawn([Transform, Renderable.from({ mesh: "box" })]);
 * world.spawn([Transform({ z: 5 }), Camera]);
 * assertEquals(world.resource(Stage).pick(0.5, 0.5)?.entity, crate);
 * ```
 */
export class Stage {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  /** The scene, which is also a resource of its own. */
  readonly scene: Scene;
  /** The layers that its cameras see. At first that is the first alone. */
  readonly layers: Layers;
  readonly #parts: StageParts;

  /** `installRender` makes it. */
  constructor(world: World) {
    this.#parts = world.resource(StageParts);
    this.scene = this.#parts.scene;
    this.layers = this.#parts.layers;
  }

  /** The view's camera as three.js needs it, up to date. Throws if the world has no camera. */
  get camera(): PerspectiveCamera | OrthographicCamera {
    const { world, cameras } = this.#parts, view = currentView(world);
    if (view) return cameras.showing(viewCamera(world)!, view);
    throw new Error(
      "Cannot draw the game: it has no camera. Spawn an entity with a Transform and a Camera",
    );
  }

  /** The same for any camera entity: for a split screen or a map. */
  cameraOf(entity: Entity, options?: CameraViewOptions): PerspectiveCamera | OrthographicCamera {
    const { world, cameras } = this.#parts;
    return cameras.showing(entity, drawnView(world, entity, options));
  }

  /** The node of an entity's `NodeRef`. */
  nodeOf(entity: Entity): Object3D | undefined {
    return this.#parts.world.tryGet(entity, NodeRef)?.node;
  }

  /** The entity on which an object, or the model that it is part of, is mounted. */
  entityOf(object: Object3D): Entity | undefined {
    return this.#parts.mounts.entityOf(object);
  }

  /** The first object of a name in the whole scene, or within one entity's node. */
  nodeNamed(name: string, within?: Entity): Object3D | undefined {
    return (within === undefined ? this.scene : this.nodeOf(within))?.getObjectByName(name);
  }

  /**
   * The entity that the view shows at a screen point, from (0, 0) at the top left to (1, 1). An opaque mesh
   * that is no entity's hides what lies behind it.
   */
  pick(x: number, y: number): Picked | undefined {
    checkFinite("pick", "x", x);
    checkFinite("pick", "y", y);
    if (this.#parts.world.clock.inFixedStep) {
      throw new Error(
        "Cannot pick in a fixed step: what is drawn differs between clients. Pick between frames, and send an event",
      );
    }
    this.#parts.sync();
    return pick(this.#parts, this.camera, x, y);
  }
}
