/**
 * A component's **presence** is whether an entity has it. On a client's own character, the predictor
 * decides the presence of the predicted components, because the server's updates are older.
 *
 * @module
 */
import type { Layout } from "../../ecs/component/layout.ts";
import type { Entity } from "../../ecs/entity/entity.ts";
import type { Channel } from "../protocol/channel.ts";
import { ColumnChannel } from "../protocol/column_channel.ts";
import type { Schema } from "../protocol/schema.ts";
import type { Ids, Wire } from "../protocol/wire.ts";

/** The components that a predicted system can add or remove. */
export class PredictedPresence {
  /** The shared channels that are not predicted, but overlap one that is, through a prefab. */
  readonly overlapping: readonly Channel[];
  /** The predicted and the overlapping channels, with members before their prefabs, and the reverse. */
  readonly #membersFirst: readonly Channel[];
  readonly #prefabsFirst: readonly Channel[];

  constructor({ components, predicted }: Schema) {
    const layouts = new Set(predicted.flatMap(layoutsOf));
    this.overlapping = components.filter((channel) =>
      !predicted.includes(channel) && layoutsOf(channel).some((layout) => layouts.has(layout))
    );
    const channels = [...predicted, ...this.overlapping];
    const sizeOf = (channel: Channel): number => Math.max(1, layoutsOf(channel).length);
    this.#membersFirst = channels.toSorted((a, b) => sizeOf(a) - sizeOf(b));
    this.#prefabsFirst = channels.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  }

  covers(channel: Channel): boolean {
    return this.#membersFirst.includes(channel);
  }

  /**
   * Removes the components for which `valuesOf` gives `undefined`, and adds the missing ones for which
   * it gives values. It leaves alone those for which it gives `null`.
   */
  match(
    entity: Entity,
    valuesOf: (channel: Channel) => readonly Wire[] | undefined | null,
    ids: Ids,
  ): void {
    // In these orders, a member that stays is not removed with its prefab, and none is added twice.
    for (const channel of this.#membersFirst) {
      if (valuesOf(channel) === undefined && channel.isHeldBy(entity)) channel.remove(entity);
    }
    for (const channel of this.#prefabsFirst) {
      const values = valuesOf(channel);
      if (values && !channel.isHeldBy(entity)) channel.add(entity, values, ids);
    }
  }
}

/** The column types that come and go with a channel's type, including itself. */
function layoutsOf(channel: Channel): Layout[] {
  return channel instanceof ColumnChannel ? withMembers(channel.layout) : [];
}

function withMembers(layout: Layout): Layout[] {
  return [layout, ...layout.members.flatMap(withMembers)];
}
