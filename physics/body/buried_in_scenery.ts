import type * as R from "@dimforge/rapier3d-compat";
import { centerOf, halfSizeOf } from "../math/bounds.ts";
import { add, locate, scaled, UNTURNED, type Vector, ZERO } from "../math/isometry.ts";
import { SEARCH_RANGE, WAYS_OUT } from "../query/free_space.ts";
import { boundsOf, locateWithBody, SteppedColliders } from "../query/loose.ts";
import { Probe } from "../query/probe.ts";
import type { Overlap } from "../query/results.ts";
import { canCollide, type Tagged } from "../query/tagged.ts";
import { type BodyRecord, type ColliderRecord, isFixed, type Space } from "../space/space.ts";
import { isFree, jointedGroupOf } from "./free_bodies.ts";

/** A body that lies on something is in it by less than this. */
const DEEP = 0.03;
/** How finely the search for free space goes, in metres. */
const STRIDE = 0.125;

/** The fixed colliders of one step, as things that a new or teleported body or collider may bury. */
export class Scenery {
  readonly #probe: Probe;
  readonly #point: R.Shape;

  constructor(readonly space: Space) {
    const loose = new SteppedColliders(space, (record) => this.#isFixed(record));
    this.#probe = new Probe(space, () => false, loose);
    this.#point = new space.rapier.Ball(1e-3);
  }

  /** The dynamic bodies that have just come to a place, or are near a fixed collider that has. */
  suspects(): BodyRecord[] {
    const { space } = this;
    const suspects = new Set<BodyRecord>();
    const note = (record: Tagged | undefined): boolean => {
      const body = record && space.bodies.get(record.owner);
      if (isFree(space, body)) suspects.add(body);
      return true;
    };
    for (const record of space.fresh) {
      note(record);
      if (record.isSensor || !this.#isFixed(record)) continue;
      const bounds = boundsOf(space, record);
      space.raw.collidersWithAabbIntersectingAabb(
        centerOf(bounds),
        halfSizeOf(bounds),
        (collider) => note(space.colliders.get(collider?.handle)),
      );
    }
    return [...suspects].sort((a, b) => a.entity - b.entity);
  }

  /** How far to move a body, if its centre is in a fixed collider and Rapier's way out is blocked. */
  wayOutFor(body: BodyRecord): Vector | undefined {
    const { space } = this;
    const probe = this.#probe;
    probe.accepts = (record) => !record.isSensor && this.#isFixed(record);
    const center = { position: body.body.worldCom(), rotation: UNTURNED };
    const [around] = probe.overlaps({ shape: this.#point, reach: 1e-3 }, center);
    if (!around) return undefined;

    const parts = (jointedGroupOf(space, body) ?? []).flatMap((member) =>
      space.collidersOn(member)
    );
    const overlapsAfter = (way: Vector): Overlap[] =>
      parts.flatMap((part) => this.#overlapsOf(part, way));
    const held = overlapsAfter(ZERO).find(({ record }) => record === around.record);
    const isClear = (way: Vector): boolean => overlapsAfter(way).every(({ depth }) => depth < DEEP);
    if (!held || isClear(scaled(held.normal, held.depth))) return undefined;
    for (let distance = STRIDE; distance <= SEARCH_RANGE; distance += STRIDE) {
      const way = WAYS_OUT.map((way) => scaled(way, distance)).find(isClear);
      if (way) return way;
    }
    return undefined;
  }

  #overlapsOf(part: ColliderRecord, way: Vector): Overlap[] {
    const { collider, owner, reach } = part;
    const { space } = this;
    const { position, rotation } = locateWithBody(collider, locate(space.bodies.get(owner)!.body));
    this.#probe.accepts = (record) =>
      canCollide(part, record) && (this.#isFixed(record) || !space.bodies.has(record.owner));
    return this.#probe.overlaps({ shape: collider.shape, reach }, {
      position: add(position, way),
      rotation,
    });
  }

  #isFixed({ owner }: Tagged): boolean {
    const body = this.space.bodies.get(owner);
    return body !== undefined && isFixed(body);
  }
}
