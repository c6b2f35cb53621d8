import { describeInstance } from "../../ecs/debug/describe.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import type { Channel } from "../../history/replay/recording.ts";
import { HELD } from "../../loop/input/seat.ts";
import type { Move } from "./moves.ts";

const MAX_LINES = 20;
const MAX_EVENT_LENGTH = 200;

/** A line for each of the first moves. `events` are those that the moves send, in order. */
export function describeMoves(
  moves: readonly Move[],
  events: readonly object[],
  registry: TypeRegistry,
): string[] {
  let nextEvent = 0;
  return moves.slice(0, MAX_LINES).map((move) => {
    const { kind, tick, length } = move;
    const when = length > 1 ? `ticks ${tick} to ${tick + length - 1}` : `tick ${tick}`;
    const what = kind === "event"
      ? describeEvent(events[nextEvent++], registry)
      : describeAction(move);
    return `${when}: ${what}`;
  });
}

/** The event is absent if the run that was recorded ended sooner. */
function describeEvent(event: object | undefined, registry: TypeRegistry): string {
  if (!event) return "send an event";
  const text = `${registry.nameOf(event.constructor)} ${describeInstance(event)}`;
  return `send ${text.replace(/\s+/g, " ").trim().slice(0, MAX_EVENT_LENGTH)}`;
}

function describeAction({ source, kind, amount }: Move): string {
  const [actions, seat, action] = source as Channel;
  const name = `${actions}.${action}${seat === 0 ? "" : ` of seat ${seat}`}`;
  const rounded = Number(amount.toPrecision(4));
  if (kind === "value") return `set ${name} to ${rounded}`;
  if (kind === "delta") return `move ${name} by ${rounded}`;
  return `${amount & HELD ? "hold" : "tap"} ${name}`;
}
