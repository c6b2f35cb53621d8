import type { Class } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { useFrame } from "./game_scope.ts";

/** Calls `onEvent` once for each event of a class, in order, after the frame that emitted it. */
export function useWorldEvent<T extends object>(type: Class<T>, onEvent: (event: T) => void): void {
  const action = "listen to events";
  if (typeof type !== "function") refuse(action, "type", "a class", type);
  if (typeof onEvent !== "function") refuse(action, "onEvent", "a function", onEvent);
  useFrame(({ events }) => {
    for (const event of events) if (event.constructor === type) onEvent(event as T);
  });
}
