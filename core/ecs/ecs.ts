/**
 * The **ECS** layer stores a world's entities, components, resources and events. It knows nothing of
 * frames, schedules or saves.
 *
 * @module
 */
import type { Changes } from "./change/changes.ts";
import type { Lifetimes } from "./change/despawn_after.ts";
import type { Observers } from "./change/observers.ts";
import type { RemovalTimers } from "./change/removal_timers.ts";
import type { Stores } from "./component/stores.ts";
import type { Labels } from "./debug/labels.ts";
import type { EntityTable } from "./entity/entity_table.ts";
import type { Links } from "./entity/links.ts";
import type { Events } from "./event/events.ts";
import type { KernelMemory } from "./kernel/kernel_memory.ts";
import type { TypeRegistry } from "./registry/type_registry.ts";
import type { Relations } from "./relation/relations.ts";
import type { Resources } from "./resource/resources.ts";
import type { Tracking } from "./tracking/tracking.ts";

/** The parts of this layer in one world. A function asks for those that it uses with `Pick`. */
export interface Ecs {
  readonly entities: EntityTable;
  readonly registry: TypeRegistry;
  readonly stores: Stores;
  readonly labels: Labels;
  readonly resources: Resources;
  readonly kernelMemory: KernelMemory;
  readonly events: Events;
  readonly observers: Observers;
  readonly removalTimers: RemovalTimers;
  readonly lifetimes: Lifetimes;
  readonly parents: Links;
  readonly owners: Links;
  readonly changes: Changes;
  readonly tracking: Tracking;
  readonly relations: Relations;
}
