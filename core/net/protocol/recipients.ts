/**
 * Checks the options that say who gets what. A component with `to` is **private**. Each function
 * throws only the cause, and the caller adds context.
 *
 * @module
 */
import type { Class, ComponentType } from "../../ecs/component/component.ts";
import { layoutOf } from "../../ecs/component/layout.ts";
import { isUserClass } from "../../ecs/registry/user_class.ts";
import { show } from "../../errors/checks.ts";
import { type Channel, WHOLE } from "./channel.ts";
import type { Protocol, ReplicatedEvent, ReplicatedType } from "./protocol.ts";

const NEEDS_PLAYER = "so the protocol needs a player or a predict.character";

export function checkComponentRecipients(
  protocol: Protocol,
  options: readonly ReplicatedType[],
  channels: readonly Channel[],
): void {
  options.forEach(({ type, to }, index) => {
    checkTo(type, to);
    if (to === "player" && !hasPlayer(protocol)) {
      throw new TypeError(`${type.name} is sent to a player, ${NEEDS_PLAYER}`);
    }
    const overlapping = options.find((other, otherIndex) =>
      to !== undefined && other.to !== to &&
      channels[otherIndex].columns?.some((column) => channels[index].columns?.includes(column))
    );
    if (overlapping) {
      throw new TypeError(
        `${type.name} is private, but ${overlapping.type.name} would send its fields to others. Give both the same "to"`,
      );
    }
  });
}

export function checkEventRecipients(
  protocol: Protocol,
  { type, to, position, entities = [] }: ReplicatedEvent,
  fields: readonly string[],
): void {
  checkTo(type, to);
  if (to === "player" && !fields.includes("seat")) {
    if (entities.length === 0 && fields[0] !== WHOLE) {
      throw new TypeError(`${type.name} is sent to a player, so it needs entities or a seat field`);
    }
    if (entities.length > 0 && fields[0] !== WHOLE && !hasPlayer(protocol)) {
      throw new TypeError(`${type.name} is sent to a player, ${NEEDS_PLAYER}`);
    }
  }
  if (position === undefined) return;
  if (typeof position !== "function") {
    throw new TypeError(
      `the position of ${type.name} must be a function, but is ${show(position)}`,
    );
  }
  if (to !== undefined) throw new TypeError(`${type.name} takes "to" or a position, not both`);
  if (typeof protocol.interest === "function") {
    throw new TypeError(`${type.name} has a position, which needs interest by radius. Use "to"`);
  }
}

/** `fieldsOf` lists a class's fields, or nothing if they are unknown. */
export function checkInterestPosition(
  protocol: Protocol,
  fieldsOf: (type: Class) => readonly string[],
): void {
  if (typeof protocol.interest !== "object") return;
  const { position } = protocol.interest;
  const layout = layoutOf(position);
  if (!layout && !isUserClass(position)) {
    throw new TypeError(`interest.position must be a component, but is ${show(position)}`);
  }
  const fields = layout?.fields.map(({ name }) => name) ?? fieldsOf(position as Class);
  if (!fields.includes("x") && (layout || fields.length > 0)) {
    throw new TypeError(`interest.position needs an x field, and ${position.name} has none`);
  }
  if (!hasPlayer(protocol)) throw new TypeError(`interest is around a player, ${NEEDS_PLAYER}`);
}

function checkTo(type: ComponentType, to: unknown): void {
  if (to === undefined || to === "player" || typeof to === "function") return;
  throw new TypeError(`"to" of ${type.name} must be "player" or a function, but is ${show(to)}`);
}

function hasPlayer({ player, predict }: Protocol): boolean {
  return player !== undefined || predict !== undefined;
}
