/**
 * Culling knows the view but not the lights. A **caster** is an entity that it has culled, and that
 * must be drawn all the same because its shadow may fall into the view.
 *
 * @module
 */
import type { Column, Row, World } from "@basalt/core";
import { CullState, currentView, NO_ASSET, Renderable } from "@basalt/scene";
import type { AssetStore } from "../assets/assets.ts";
import { materialOf } from "../instance/instances.ts";
import { NodeRef } from "../node/node_ref.ts";
import type { Object3D, Scene } from "../three.ts";
import { CasterVolume, MARGIN } from "./caster_volume.ts";
import { CHUNK_ROWS, eachChunkOfSpheres, type Spheres } from "./entity_spheres.ts";
import { castsShadows, type LightWithShadow, ShadowLight } from "./shadow_light.ts";

// Scratch space, which holds nothing from one call to the next.
const latest = new ShadowLight();
const selected = new Int32Array(CHUNK_ROWS);

/** Decides which of a world's culled entities are drawn for their shadows. */
export class ShadowCasters {
  /** Each light as the last `findDrawn` saw it. */
  readonly #lights = new Map<LightWithShadow, ShadowLight>();
  /** Kept for use in later frames. The first `#volumeCount` are this frame's. */
  readonly #volumes: CasterVolume[] = [];
  readonly #lightStates: ShadowLight[] = [];
  #volumeCount = 0;
  #drawn = new Uint8Array(0);

  constructor(readonly world: World, readonly scene: Scene, readonly assets: AssetStore) {}

  /** Gives a column like `CullState.isVisible`, which is also set for casters. */
  findDrawn(): Column {
    const { world } = this;
    const { isVisible } = world.columns(CullState);
    const culled = world.query(CullState);
    this.#lights.clear();
    if (culled.count() === 0) return isVisible;
    this.scene.traverseVisible(this.#readLight);
    const view = this.#lights.size > 0 ? currentView(world)?.frustum.planes : undefined;
    if (!view || !this.#fitVolumes(view)) return isVisible;

    const flags = isVisible as unknown as Uint8Array;
    if (this.#drawn.length !== flags.length) this.#drawn = new Uint8Array(flags.length);
    const drawn = this.#drawn;
    drawn.set(flags);
    const isCaster = this.#casterTest(view);
    eachChunkOfSpheres(world, culled, isVisible, (spheres) => {
      for (let volume = 0; volume < this.#volumeCount; volume++) {
        const count = this.#volumes[volume].select(spheres, selected);
        for (let at = 0; at < count; at++) {
          const row = spheres.rows[selected[at]];
          if (drawn[row] === 0 && isCaster(spheres, selected[at])) drawn[row] = 1;
        }
      }
    });
    return drawn as unknown as Column;
  }

  /** Whether a light has come on since `findDrawn`, or has moved further than it allowed for. */
  haveLightsChanged(): boolean {
    if (this.world.query(CullState).count() === 0) return false;
    let haveChanged = false;
    this.scene.traverseVisible((object) => {
      if (haveChanged || !castsShadows(object)) return;
      const known = this.#lights.get(object);
      latest.read(object);
      haveChanged = !known || latest.isBaking && !known.isBaking ||
        !latest.isNear(known, MARGIN / 2);
    });
    return haveChanged;
  }

  readonly #readLight = (object: Object3D): void => {
    if (!castsShadows(object)) return;
    const lightState = this.#lightStates[this.#lights.size] ??= new ShadowLight();
    this.#lights.set(object, lightState.read(object));
  };

  /** Says whether any light can cast a shadow into the view. */
  #fitVolumes(view: Float64Array): boolean {
    this.#volumeCount = 0;
    for (const light of this.#lights.values()) {
      const volume = this.#volumes[this.#volumeCount] ??= new CasterVolume();
      if (volume.fit(light, view)) this.#volumeCount++;
    }
    return this.#volumeCount > 0;
  }

  /** Makes the test of whether a sphere's entity is out of view, and has any shadow to cast. */
  #casterTest(view: Float64Array): (spheres: Spheres, index: number) => boolean {
    const { world, assets } = this;
    const { mesh, material, centerX, centerY, centerZ, halfX, halfY, halfZ } = world.columns(
      Renderable,
    );
    const renderables = world.query(Renderable);
    const nodes = world.query(NodeRef);
    const holdsOrigin = (row: Row): boolean =>
      Math.abs(centerX[row]) <= halfX[row] && Math.abs(centerY[row]) <= halfY[row] &&
      Math.abs(centerZ[row]) <= halfZ[row];
    return ({ rows, numbers }, index) => {
      const row = rows[index] as Row;
      const isRenderable = renderables.includes(row);
      // Culling never hides what is in view, so the game has cleared this flag itself.
      if (isCenterIn(view, numbers, index) && (!isRenderable || holdsOrigin(row))) return false;
      const hasMesh = isRenderable && mesh[row] !== NO_ASSET;
      if (hasMesh && !materialOf(assets, material[row])?.transparent) return true;
      return nodes.includes(row) && hasCaster(world.get(world.entityAt(row), NodeRef).node);
    };
  }
}

function isCenterIn(view: Float64Array, spheres: Float64Array, index: number): boolean {
  const x = spheres[4 * index], y = spheres[4 * index + 1], z = spheres[4 * index + 2];
  for (let at = 0; at < view.length; at += 4) {
    if (view[at] * x + view[at + 1] * y + view[at + 2] * z + view[at + 3] < 0) return false;
  }
  return true;
}

function hasCaster(object: Object3D): boolean {
  return object.visible &&
    (object.castShadow && "geometry" in object || object.children.some(hasCaster));
}
