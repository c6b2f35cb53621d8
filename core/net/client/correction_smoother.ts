/**
 * A correction changes the character's `Transform` at once. Its **offset** is how far from there it is
 * drawn. A correction adds its error to the offset, which then shrinks in each step. Frames blend the
 * offsets of two steps, so the frame rate has no effect. Only drawing reads the offset.
 *
 * @module
 */
import type { Store } from "../../ecs/component/store.ts";
import { type Entity, NO_ENTITY, rowOf } from "../../ecs/entity/entity.ts";
import { markTeleported, type MotionLink, motionLinkOf } from "../../game/motion_link.ts";
import { quatMultiply } from "../../math/gl_matrix.ts";
import { smoothTo } from "../../values/approach.ts";
import { ColumnChannel } from "../protocol/column_channel.ts";
import type { Schema } from "../protocol/schema.ts";
import { findTransform } from "../protocol/transform.ts";
import type { SmoothingOptions } from "./options.ts";
import { blendPoses, type Pose } from "./pose.ts";

const NO_OFFSET: Pose = [0, 0, 0, 0, 0, 0, 1];
/** An offset ends when each part is smaller than this, in metres or as part of a quaternion. */
const NEGLIGIBLE = 1e-5;

/** Keeps the offset at which a client's character is drawn. */
export class CorrectionSmoother {
  readonly #link: MotionLink;
  readonly #transforms: Store | undefined;
  /** For each field of `Transform`, whether it is predicted. */
  readonly #isPredicted: readonly boolean[];
  #character = NO_ENTITY;
  #parent: Entity | undefined;
  /** The offsets at the start of this step, and now. */
  #start = NO_OFFSET;
  #offset = NO_OFFSET;
  /** The latest ticks in which the character was marked. Reruns do not count. */
  #teleportTick = -Infinity;
  #jumpTick = -Infinity;
  #hasRerunTeleported = false;

  constructor(readonly schema: Schema, readonly options: Required<SmoothingOptions>) {
    const channels = schema.predicted.filter((channel) => channel instanceof ColumnChannel);
    const layout = channels.map((channel) => findTransform(channel.layout)).find(Boolean);
    const columns = channels.flatMap((channel) => channel.columns);
    this.#transforms = layout && schema.ecs.stores.of(layout.type);
    this.#isPredicted = layout?.fields.map((field) => columns.includes(field)) ?? [];
    this.#link = motionLinkOf(schema.world);
    this.#link.listeners.add(this.#onJump);
  }

  dispose(): void {
    this.#link.listeners.delete(this.#onJump);
    this.#link.offset = undefined;
  }

  /** Call it before the rules of each step. */
  beginStep(character: Entity): void {
    const { world } = this.schema;
    const parent = world.isAlive(character) ? world.parentOf(character) : undefined;
    // An offset is in the parent's space.
    if (character !== this.#character || parent !== this.#parent) this.#offset = NO_OFFSET;
    this.#character = character;
    this.#parent = parent;
    this.#start = this.#offset;
  }

  /** Runs `correct`, which reruns the steps after `ack`, and keeps the character drawn where it was. */
  smooth(ack: number, isTeleport: boolean, correct: () => void): void {
    const { world } = this.schema;
    const before = this.#read();
    this.#hasRerunTeleported = false;
    correct();
    const isNewTeleport = this.#hasRerunTeleported && this.#teleportTick <= ack;
    if (isTeleport || isNewTeleport) return markTeleported(world, this.#character);
    const after = this.#read();
    if (!before || !after) return;
    const offset = addError(this.#offset, before, after);
    const [x, y, z] = offset;
    const isNear = Math.sqrt(x * x + y * y + z * z) <= this.options.maxDistance;
    if (!isNear || !offset.every(Number.isFinite)) return markTeleported(world, this.#character);
    if (this.options.halfLife === 0) return;
    this.#offset = offset;
    // After a jump, frames start from the pose at the end of the step, which is the corrected one.
    if (this.#jumpTick === world.tick) this.#start = offset;
  }

  /** Call it after any correction. */
  endStep(): void {
    if (this.#offset !== NO_OFFSET) {
      const share = smoothTo(0, 1, this.schema.loop.clock.fixedDelta, this.options.halfLife);
      const offset = blendPoses(this.#offset, NO_OFFSET, share);
      const isOver = offset.every((value, field) => field === 6 || Math.abs(value) < NEGLIGIBLE);
      this.#offset = isOver ? NO_OFFSET : offset;
    }
    this.#link.offset = this.#start === NO_OFFSET && this.#offset === NO_OFFSET
      ? undefined
      : { entity: this.#character, start: this.#start, end: this.#offset };
  }

  /** The predicted part of the character's position and rotation. */
  #read(): Pose | undefined {
    const store = this.#transforms;
    const character = this.#character;
    if (!store || !this.schema.world.isAlive(character) || !store.isOn(character)) return undefined;
    return NO_OFFSET.map((neutral, field) =>
      this.#isPredicted[field] ? store.arrays[field][rowOf(character)] : neutral
    );
  }

  readonly #onJump = (entity: Entity, isTeleport: boolean): void => {
    if (entity !== this.#character) return;
    const { isRerunning, clock } = this.schema.loop;
    if (isRerunning) {
      this.#hasRerunTeleported ||= isTeleport;
      return;
    }
    this.#jumpTick = clock.tick;
    if (!isTeleport) return;
    this.#teleportTick = clock.tick;
    this.#start = this.#offset = NO_OFFSET;
    this.#link.offset = undefined;
  };
}

/** The offset from `after` that gives the same pose as `offset` does from `before`. */
function addError(offset: Pose, before: Pose, after: Pose): Pose {
  const rotation = offset.slice(3);
  quatMultiply(rotation, rotation, before.slice(3));
  quatMultiply(rotation, rotation, [-after[3], -after[4], -after[5], after[6]]);
  return [0, 1, 2].map((axis) => offset[axis] + (before[axis] - after[axis])).concat(rotation);
}
