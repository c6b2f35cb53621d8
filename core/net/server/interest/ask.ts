import type { Entity } from "../../../ecs/entity/entity.ts";
import { messageOf } from "../../../errors/checks.ts";
import type { World } from "../../../game/world.ts";
import type { Guest } from "../options.ts";
import type { Schema } from "../../protocol/schema.ts";
import type { ClientView } from "../../protocol/stream.ts";

type Question<T> = (guest: Guest, subject: T, world: World, player: Entity | undefined) => boolean;

/** Asks a game's function whether a client gets an entity or an event. `name` is for errors. */
export function ask<T extends Entity | object>(
  { world, ecs }: Schema,
  name: string,
  question: Question<T>,
  { guest, player }: ClientView,
  subject: T,
): boolean {
  try {
    const answer: unknown = question(guest, subject, world, player);
    // A promise would count as true, and reveal everything.
    if (answer instanceof Promise) throw new TypeError("it must not be async");
    return Boolean(answer);
  } catch (cause) {
    const label = typeof subject === "number" ? ecs.labels.of(subject) : "an event";
    throw new Error(
      `Cannot decide whether seat ${guest.seat} gets ${label}: ${name} failed: ${messageOf(cause)}`,
      { cause },
    );
  }
}
