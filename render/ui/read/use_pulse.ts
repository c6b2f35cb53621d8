import { checkOptions, checkPositive } from "@basalt/core/support";
import { useReducer, useRef } from "preact/hooks";
import { useFrame } from "./game_scope.ts";

/** When a pulse fires, and how long it lasts. */
export interface PulseOptions<T> {
  /** Whether a change fires it. By default every change does. */
  readonly trigger?: (previous: T, next: T) => boolean;
  /** Wall seconds from 1 to 0. By default 0.4. */
  readonly duration?: number;
}

/**
 * Jumps to 1 when `value` changes, and runs down to 0 on wall time, so through a pause or a hit-stop
 * too. The widget renders in each frame until then.
 */
export function usePulse<T>(value: T, options: PulseOptions<T> = {}): number {
  checkOptions("make a pulse", options, ["trigger", "duration"]);
  const { trigger = () => true, duration = 0.4 } = options;
  checkPositive("make a pulse", "duration", duration);
  const pulse = useRef({ value, level: 0 }).current;
  const [, render] = useReducer((count: number, _: void) => count + 1, 0);
  if (!Object.is(pulse.value, value) && trigger(pulse.value, value)) pulse.level = 1;
  pulse.value = value;
  useFrame(({ dt }) => {
    if (pulse.level === 0 || dt === 0) return;
    pulse.level = Math.max(0, pulse.level - dt / duration);
    render();
  });
  return pulse.level;
}
