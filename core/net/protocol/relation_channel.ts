import type { Part, Relation } from "../../ecs/component/component.ts";
import type { Store } from "../../ecs/component/store.ts";
import type { Entity } from "../../ecs/entity/entity.ts";
import { ecsOf } from "../../game/layers.ts";
import type { World } from "../../game/world.ts";
import type { Channel } from "./channel.ts";
import type { ReplicatedType } from "./protocol.ts";
import type { Ids, Wire } from "./wire.ts";

/**
 * The channel of a relation. Its one field lists the ids of a source's targets, in ascending order.
 * A target without an id is left out, so the list changes when a target starts or stops replicating.
 */
export class RelationChannel implements Channel {
  readonly description: string;
  readonly fields = ["targets"];
  readonly interpolatedFields = 0;
  readonly #store: Store;

  constructor(readonly world: World, readonly relation: Relation, options: ReplicatedType) {
    const { name, exclusive, onTargetDespawn } = relation;
    const option = Object.keys(options).find((key) => key !== "type" && key !== "to");
    if (option) throw new TypeError(`${name} is a relation, so it takes no ${option}`);
    this.description = `the ${exclusive ? "exclusive " : ""}relation ${name} (${onTargetDespawn})`;
    this.#store = ecsOf(world).stores.of(relation);
  }

  holders(): Entity[] {
    return this.world.query(this.relation).simulated().entities();
  }

  /**
   * Every entity has a list, which may be empty. A client cannot tell a source with no targets from
   * one whose targets it does not have.
   */
  isHeldBy(entity: Entity): boolean {
    return this.world.isAlive(entity);
  }

  read(entity: Entity, into: Wire[], ids: Ids): void {
    const targets: number[] = [];
    for (const target of this.world.targetsOf(entity, this.relation)) {
      const id = ids.idOf(target);
      if (id !== 0) targets.push(id);
    }
    into[0] = targets.length > 1 ? targets.sort((a, b) => a - b) : targets;
  }

  partOf(values: readonly Wire[], ids: Ids): Part {
    return this.#livingTargets(values, ids).map((target) => this.relation(target));
  }

  addRunsOnRemove(entity: Entity): boolean {
    return this.#store.removalOrder >= 0 && this.#store.isOn(entity);
  }

  /** Adds and removes only the pairs that differ, so observers see what they saw on the server. */
  add(entity: Entity, values: readonly Wire[], ids: Ids): void {
    const { world, relation } = this;
    const missing = new Set(this.#livingTargets(values, ids));
    const stale = world.targetsOf(entity, relation).filter((target) => !missing.delete(target));
    // Adding comes first, so that the entity keeps the relation's tag while its targets change.
    if (missing.size > 0) world.add(entity, [...missing].map((target) => relation(target)));
    for (const target of stale) world.remove(entity, relation(target));
  }

  write(entity: Entity, values: readonly Wire[], _mask: number, ids: Ids): void {
    this.add(entity, values, ids);
  }

  remove(entity: Entity): void {
    this.world.remove(entity, this.relation);
  }

  #livingTargets([targetIds]: readonly Wire[], ids: Ids): Entity[] {
    return (targetIds as number[]).map((id) => ids.entityOf(id) as Entity)
      .filter((target) => this.world.isAlive(target));
  }
}
