import { type Entity, NO_ROW, rowOf, type World } from "@basalt/core";
import { CullState } from "@basalt/scene";
import { type Bounds, newBounds, type WritableBounds } from "../math/bounds.ts";
import { BoundsGrid } from "../math/bounds_grid.ts";
import { type Vector, ZERO } from "../math/isometry.ts";
import type { ColliderInfo } from "../query/collider_info.ts";
import type { BodyRecord } from "../space/space.ts";
import { Character } from "./character.ts";
import type { Cylinder } from "./cylinder.ts";

/** How far, beyond its stride, a character can go before the grid must list it again. */
const SLACK = 0.05;
const VERTICAL_SLACK = 0.5;

/** A character during one step. */
export class Controller implements ColliderInfo, Cylinder {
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
  floor: ColliderInfo | undefined = undefined;
  isCrushed = false;
  /** How far other bodies move it besides, once that is known. */
  carried: Vector | undefined;
  /** The place around which the set's grid lists it. */
  listedAt: Vector;

  constructor(
    readonly record: BodyRecord,
    readonly character: Character,
    readonly isActive: boolean,
    readonly hasParent: boolean,
    /** How far it means to walk. */
    readonly stride: number,
  ) {
    const { options } = character;
    this.entity = this.owner = record.entity;
    this.layers = options.layers;
    this.collidesWith = options.collidesWith;
    this.radius = options.radius;
    this.height = options.height;
    const { x, y, z } = record.placed;
    this.start = this.feet = this.listedAt = { x, y, z };
    this.carried = isActive ? undefined : ZERO;
  }

  boundsAt(
    { x, y, z }: Vector,
    aside: number,
    upAndDown: number,
    out: WritableBounds = newBounds(),
  ): Bounds {
    const radius = this.radius + aside;
    out.minX = x - radius;
    out.minY = y - upAndDown;
    out.minZ = z - radius;
    out.maxX = x + radius;
    out.maxY = y + this.height + upAndDown;
    out.maxZ = z + radius;
    return out;
  }

  /** Whether it would be inside some bounds, by a margin. */
  isWithin({ x, y, z }: Vector, margin: number, bounds: Bounds): boolean {
    const radius = this.radius + margin;
    return bounds.minX <= x - radius && x + radius <= bounds.maxX &&
      bounds.minZ <= z - radius && z + radius <= bounds.maxZ &&
      bounds.minY <= y - margin && y + this.height + margin <= bounds.maxY;
  }
}

/** Every character during one step. They move in turn, each among the others as they are by then. */
export class ControllerSet {
  readonly controllers: Controller[] = [];
  readonly #grid: BoundsGrid<Controller>;
  readonly #bounds = newBounds();
  #byEntity: Map<Entity, Controller> | undefined;

  constructor(world: World, characters: readonly BodyRecord[]) {
    const { dt } = world;
    this.#grid = new BoundsGrid(2, characters.length);
    for (const record of characters) {
      const character = world.get(record.entity, Character);
      const { walkX, walkZ } = character;
      const isActive = world.tryGet(record.entity, CullState)?.isActive !== false;
      const stride = isActive ? Math.sqrt(walkX * walkX + walkZ * walkZ) * dt : 0;
      const hasParent = world.hierarchy.parentRow(rowOf(record.entity)) !== NO_ROW;
      const controller = new Controller(record, character, isActive, hasParent, stride);
      this.controllers.push(controller);
      this.#list(controller);
    }
  }

  controllerOf(entity: Entity): Controller {
    this.#byEntity ??= new Map(
      this.controllers.map((controller) => [controller.entity, controller]),
    );
    return this.#byEntity.get(entity)!;
  }

  move(controller: Controller, feet: Vector): void {
    if (feet === controller.feet) return;
    controller.feet = feet;
    if (!controller.isWithin(feet, 0, this.#listedBoundsOf(controller))) this.#list(controller);
  }

  /** Adds to `found` those that may be within some bounds. One may come twice. */
  find(bounds: Bounds, found: Controller[]): void {
    this.#grid.find(bounds, found);
  }

  #list(controller: Controller): void {
    controller.listedAt = controller.feet;
    this.#grid.add(controller, this.#listedBoundsOf(controller));
  }

  #listedBoundsOf(controller: Controller): Bounds {
    return controller.boundsAt(
      controller.listedAt,
      controller.stride + SLACK,
      VERTICAL_SLACK,
      this.#bounds,
    );
  }
}
