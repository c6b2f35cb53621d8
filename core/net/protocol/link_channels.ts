/**
 * The channels of what is neither a component nor a resource.
 *
 * @module
 */
import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import type { States } from "../../loop/state/state.ts";
import type { World } from "../../game/world.ts";
import { loopOf } from "../../game/layers.ts";
import type { Channel } from "./channel.ts";
import type { Ids, Wire } from "./wire.ts";

/** Which state of a set the game is in. */
export class StateChannel implements Channel {
  readonly description: string;
  readonly fields = ["state"];
  readonly interpolatedFields = 0;

  constructor(readonly world: World, readonly set: States) {
    this.description = `states ${world.state(set).setName} (${Object.keys(set).join(", ")})`;
  }

  holders(): Entity[] {
    return [NO_ENTITY];
  }

  isHeldBy(): boolean {
    return true;
  }

  read(_entity: Entity, into: Wire[]): void {
    into[0] = this.world.state(this.set).name;
  }

  add(_entity: Entity, [name]: readonly Wire[]): void {
    this.world.setState(this.set[name as string]);
  }

  write(entity: Entity, values: readonly Wire[]): void {
    this.add(entity, values);
  }

  remove(): void {}

  /**
   * A state changes at the end of the step. This makes the one that is due readable now, with no
   * system run, and gives the function that undoes that.
   */
  preview(): () => void {
    const slot = loopOf(this.world).states.slotOf(this.set);
    const { current, previous, next } = slot;
    if (next && next !== current) Object.assign(slot, { current: next, previous: current });
    return () => Object.assign(slot, { current, previous });
  }
}

/** An entity's parent. Its records come in the order of siblings. */
export class ParentChannel implements Channel {
  readonly description = "parents";
  readonly fields = ["parent"];
  readonly interpolatedFields = 0;

  constructor(readonly world: World) {}

  /** None, since no entity is sent for having a parent. `ParentTracker` follows those that are sent. */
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
