import type { Entity } from "../../ecs/entity/entity.ts";
import type { World } from "../../game/world.ts";
import type { Channel } from "./channel.ts";
import type { Ids, Wire } from "./wire.ts";

/** The channel of an entity's parent. Its records arrive in sibling order. */
export class ParentChannel implements Channel {
  readonly description = "parents";
  readonly fields = ["parent"];
  readonly interpolatedFields = 0;

  constructor(readonly world: World) {}

  /**
   * Empty, because having a parent does not make an entity replicate. `ParentTracker` finds the
   * changes instead.
   */
  holders(): Entity[] {
    return [];
  }

  isHeldBy(entity: Entity): boolean {
    return this.world.parentOf(entity) !== undefined;
  }

  read(entity: Entity, into: Wire[], ids: Ids): void {
    into[0] = ids.idOf(this.world.parentOf(entity)!);
  }

  add(entity: Entity, [id]: readonly Wire[], ids: Ids): void {
    this.world.setParent(entity, ids.entityOf(id as number) as Entity || undefined);
  }

  write(entity: Entity, values: readonly Wire[], _mask: number, ids: Ids): void {
    this.add(entity, values, ids);
  }

  remove(entity: Entity): void {
    this.world.setParent(entity, undefined);
  }
}
