import type { Entity, World } from "@basalt/core";
import { checkFinite, checkName, checkOptions } from "@basalt/core/support";
import { type CameraViewOptions, currentView, drawnView, viewCamera } from "@basalt/scene";
import { ownerOf, withPresentation } from "../dress/attached.ts";
import { NodeRef } from "../node/node_ref.ts";
import type { Layers, Object3D, OrthographicCamera, PerspectiveCamera, Scene } from "../three.ts";
import { pick, type Picked, type PickOptions } from "./pick.ts";
import { StageInternals } from "./stage_internals.ts";

const FARTHEST_FRACTION = 4;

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
 * const { world } = game;
 * const crate = world.spawn([Transform, Renderable.from({ mesh: "box" })]);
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
  readonly #internals: StageInternals;

  /** `installRender` makes it. */
  constructor(world: World) {
    this.#internals = world.resource(StageInternals);
    this.scene = this.#internals.scene;
    this.layers = this.#internals.layers;
  }

  /** The view's camera as three.js needs it, up to date. Throws if the world has no camera. */
  get camera(): PerspectiveCamera | OrthographicCamera {
    const { world, cameras } = this.#internals;
    const camera = viewCamera(world);
    if (camera !== undefined) return cameras.view.showing(camera, currentView(world)!);
    throw new Error(
      "Cannot draw the game: it has no camera. Spawn an entity with a Transform and a Camera",
    );
  }

  /**
   * The same for any camera entity: for a split screen or a map. Each entity has one such object, which
   * every call sets anew, so draw with it before asking for another aspect.
   */
  cameraOf(entity: Entity, options?: CameraViewOptions): PerspectiveCamera | OrthographicCamera {
    const { world, cameras } = this.#internals;
    return cameras.others.showing(entity, drawnView(world, entity, options));
  }

  /** The node of an entity's `NodeRef`, or else the first node that is attached to it. */
  nodeOf(entity: Entity): Object3D | undefined {
    return this.#internals.world.tryGet(entity, NodeRef)?.node ?? this.#nodesOf(entity)[0];
  }

  /** The entity that an object shows, as `pick` would give it: for an attached node, the one that is dressed. */
  entityOf(object: Object3D): Entity | undefined {
    const { world, mounts } = this.#internals;
    const drawn = mounts.entityOf(object);
    return drawn === undefined ? undefined : ownerOf(world, drawn);
  }

  /** The first object of a name in the whole scene, or among one entity's nodes, the attached ones too. */
  nodeNamed(name: string, within?: Entity): Object3D | undefined {
    checkName("find a node", name);
    const objects = within === undefined ? [this.scene] : this.#nodesOf(within);
    for (const object of objects) {
      const found = findNamed(object, name);
      if (found) return found;
    }
  }

  /**
   * The entity that a camera shows at a screen point, from (0, 0) at the top left to (1, 1). An opaque mesh
   * that is no entity's hides what lies behind it. With no camera nothing is shown, so nothing is found.
   */
  pick(x: number, y: number, options: PickOptions = {}): Picked | undefined {
    checkFraction("x", x);
    checkFraction("y", y);
    checkOptions("pick", options, ["camera", "aspect"]);
    const { world } = this.#internals;
    const { camera = viewCamera(world), aspect } = options;
    if (world.clock.inFixedStep) {
      throw new Error(
        "Cannot pick in a fixed step: what is drawn differs between clients. Pick between frames, and send an event",
      );
    }
    if (camera === undefined) return undefined;
    const view = options.camera === undefined && aspect === undefined
      ? currentView(world)!
      : drawnView(world, camera, { aspect });
    if (x < 0 || x > 1 || y < 0 || y > 1) return undefined;
    this.#internals.sync();
    return pick(this.#internals, camera, view, x, y);
  }

  #nodesOf(entity: Entity): Object3D[] {
    const { world } = this.#internals;
    return withPresentation(world, entity).flatMap((each) =>
      world.tryGet(each, NodeRef)?.node ?? []
    );
  }
}

/** The glTF loader takes dots and spaces out of a name, and keeps the authored one in `userData`. */
function findNamed(object: Object3D, name: string): Object3D | undefined {
  if (object.name === name || object.userData.name === name) return object;
  for (const child of object.children) {
    const found = findNamed(child, name);
    if (found) return found;
  }
}

/** A drag may leave the picture, so only a number that is far outside it is taken for pixels. */
function checkFraction(name: string, value: number): void {
  checkFinite("pick", name, value);
  if (Math.abs(value) <= FARTHEST_FRACTION) return;
  throw new RangeError(
    `Cannot pick: ${name} is ${value}, but the picture runs from 0 to 1. ` +
      "Divide pixels by its width and height",
  );
}
