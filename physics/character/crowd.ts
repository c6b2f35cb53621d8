import type { Entity } from "@basalt/core";
import { CullState } from "@basalt/scene";
import { type Bounds, contains } from "../math/bounds.ts";
import { BoundsGrid } from "../math/bounds_grid.ts";
import { type Vector, ZERO } from "../math/isometry.ts";
import type { Tagged } from "../query/tagged.ts";
import type { BodyRecord, Space } from "../space/space.ts";
import { Character } from "./character.ts";
import type { Cylinder } from "./cylinder.ts";

/** A character during one step. */
export class Walker implements Tagged, Cylinder {
  readonly entity: Entity;
  readonly owner: Entity;
  readonly isSensor = false;
  readonly layers: number;
  readonly collidesWith: number;
  readonly radius: number;
  readonly height: number;
  readonly start: Vector;
  /** Where its own motion has taken it so far. */
  feet: Vector;
  floor: Tagged | undefined = undefined;
  isCrushed = false;
  /** How far other bodies move it besides, once that is known. */
  carried: Vector | undefined;
  /** Where the crowd's grid lists it. */
  bounds: Bounds;

  constructor(
    readonly record: BodyRecord,
    readonly character: Character,
    readonly isActive: boolean,
    /** How far it means to walk. */
    readonly stride: number,
  ) {
    const { options } = character, { x, y, z } = record.placed;
    this.entity = this.owner = record.entity;
    this.layers = options.layers;
    this.collidesWith = options.collidesWith;
    this.radius = options.radius;
    this.height = options.height;
    this.start = this.feet = { x, y, z };
    this.carried = isActive ? undefined : ZERO;
    this.bounds = this.boundsAt(this.feet, stride + 0.05, 0.5);
  }

  boundsAt({ x, y, z }: Vector, aside: number, upAndDown: number): Bounds {
    const radius = this.radius + aside;
    return {
      minX: x - radius,
      minY: y - upAndDown,
      minZ: z - radius,
      maxX: x + radius,
      maxY: y + this.height + upAndDown,
      maxZ: z + radius,
    };
  }
}

/** Every character during one step. They move in turn, each among the others as they are by then. */
export class Crowd {
  readonly walkers: Walker[] = [];
  readonly #grid = new BoundsGrid<Walker>(2);
  #byEntity: Map<Entity, Walker> | undefined;

  constructor({ world, driven }: Space) {
    const { dt } = world;
    for (const record of driven) {
      if (record.role !== "character") continue;
      const character = world.get(record.entity, Character), { walkX, walkZ } = character;
      const isActive = world.tryGet(record.entity, CullState)?.isActive !== false;
      const stride = isActive ? Math.sqrt(walkX * walkX + walkZ * walkZ) * dt : 0;
      const walker = new Walker(record, character, isActive, stride);
      this.walkers.push(walker);
      this.#grid.add(walker, walker.bounds);
    }
  }

  walkerOf(entity: Entity): Walker {
    this.#byEntity ??= new Map(this.walkers.map((walker) => [walker.entity, walker]));
    return this.#byEntity.get(entity)!;
  }

  move(walker: Walker, feet: Vector): void {
    if (feet === walker.feet) return;
    walker.feet = feet;
    const bounds = walker.boundsAt(feet, 0, 0);
    if (!contains(walker.bounds, bounds)) this.#grid.add(walker, walker.bounds = bounds);
  }

  /** Those that may be within some bounds. One may come twice. */
  near(bounds: Bounds): Walker[] {
    return this.#grid.find(bounds);
  }
}
