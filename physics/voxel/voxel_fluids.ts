/**
 * Floats a game's bodies in its voxel fluids, and keeps `InFluid` on bodies and characters.
 *
 * After each step every such tag is right, so checking a body again changes nothing. That is why a
 * restore can simply check them all, and nothing here needs saving.
 *
 * @module
 */
import { CullState } from "@basalt/scene";
import { CHUNK_SIZE, InFluid, type VoxelBox } from "@basalt/voxel";
import { motionsOf } from "../body/driven_poses.ts";
import { isMovable } from "../body/movable_bodies.ts";
import { Character } from "../character/character.ts";
import { boundsOfCells, floatBody, touchesFluid } from "../fluid/buoyancy.ts";
import { DRY, type Immersion } from "../fluid/fluids.ts";
import { immersionOfCharacter } from "../fluid/swimming.ts";
import { type Bounds, intersects } from "../math/bounds.ts";
import { isTooWideFor } from "../query/block_ground.ts";
import type { BodyRecord, Space, SteppedFluids } from "../space/space.ts";
import { immersionIn } from "./immersion.ts";
import type { SolidBlocks } from "./solid_blocks.ts";
import type { VoxelBlocks } from "./voxel_blocks.ts";

export class VoxelFluids implements SteppedFluids {
  /** The blocks as of this step. */
  #blocks: VoxelBlocks;
  #isNew = true;
  /** What was edited before this step. */
  #edits: readonly VoxelBox[] = [];
  /** The bodies whose tags the end of this step must check. */
  readonly #unchecked = new Set<BodyRecord>();

  constructor(readonly space: Space, readonly ground: SolidBlocks) {
    this.#blocks = ground.blocks;
  }

  immersionOf(box: Bounds): Immersion {
    return immersionIn(this.#blocks, box);
  }

  isTooWide(reach: number): boolean {
    return isTooWideFor(this.#blocks, reach);
  }

  markChanged(body: BodyRecord): void {
    this.#unchecked.add(body);
  }

  /** Call it before each step, with the edits of that step's `VoxelsChanged`. */
  followEdits(published: readonly VoxelBox[]): void {
    const { blocks } = this.ground;
    this.#isNew ||= blocks !== this.#blocks;
    this.#blocks = blocks;
    const unpublished = blocks.voxels.changedChunks().map(({ x, y, z }): VoxelBox => ({
      min: [x * CHUNK_SIZE, y * CHUNK_SIZE, z * CHUNK_SIZE],
      max: [(x + 1) * CHUNK_SIZE, (y + 1) * CHUNK_SIZE, (z + 1) * CHUNK_SIZE],
    }));
    this.#edits = [...published, ...unpublished];
  }

  prepareStep(awake: readonly BodyRecord[]): void {
    const moving = this.#isNew || this.#edits.length > 0
      ? new Set([...awake, ...this.#wakeAffected()])
      : awake;
    for (const record of moving) {
      floatBody(this.space, this, record);
      this.#unchecked.add(record);
    }
    this.#isNew = false;
    this.#edits = [];
  }

  finishStep(): void {
    const { space } = this;
    const { world } = space;
    const unchecked = this.#unchecked;
    const { kinematic, characters } = motionsOf(space);
    for (const record of kinematic.keys()) unchecked.add(record);
    for (const record of characters) {
      if (world.tryGet(record.entity, CullState)?.isActive !== false) unchecked.add(record);
    }
    space.raw.forEachActiveRigidBody((body) => {
      const record = body.userData as BodyRecord | undefined;
      if (isMovable(space, record)) unchecked.add(record);
    });

    const changed = [...unchecked].filter((record) =>
      record.role !== "implicit" && space.bodies.get(record.entity) === record &&
      this.#isWet(record) !== world.has(record.entity, InFluid)
    );
    unchecked.clear();
    for (const { entity } of changed.sort((a, b) => a.entity - b.entity)) {
      if (world.has(entity, InFluid)) world.remove(entity, InFluid);
      else world.add(entity, InFluid);
    }
  }

  /** Lists the bodies that edits or a new world may affect, and gives the sleeping ones that it woke. */
  #wakeAffected(): BodyRecord[] {
    const { space } = this;
    // A voxel's fluid depends on the one above it too.
    const edits = this.#edits.map(({ min, max }): Bounds => ({
      minX: min[0],
      minY: min[1] - 1,
      minZ: min[2],
      maxX: max[0],
      maxY: max[1],
      maxZ: max[2],
    }));
    const woken: BodyRecord[] = [];
    for (const record of space.bodies.values()) {
      if (record.role === "implicit") continue;
      const bounds = boundsOfCells(space, record);
      const isEdited = edits.some((edit) => intersects(edit, bounds));
      if (!isEdited && !this.#isNew) continue;
      this.#unchecked.add(record);
      if (!isMovable(space, record) || !record.body.isSleeping()) continue;
      const wasWet = space.world.has(record.entity, InFluid);
      if (!(isEdited && wasWet) && this.#isWet(record) === wasWet) continue;
      record.body.wakeUp();
      woken.push(record);
    }
    return woken;
  }

  #isWet(record: BodyRecord): boolean {
    if (record.role !== "character") return touchesFluid(this.space, this, record);
    const { options } = this.space.world.get(record.entity, Character);
    return immersionOfCharacter(this, options, record.placed) !== DRY;
  }
}
