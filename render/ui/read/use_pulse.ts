import { checkOptions, checkPositive } from "@basalt/core/support";
import { useReducer, useRef } from "preact/hooks";
import { useFrame } from "./game_scope.ts";

/** When a pulse fires, and how long it lasts. */
export interface PulseOptions<T> {
  /** Whether a change fires it. By default every change does. */
  readonly trigger?: (previous: T, next: T) => boolean;
  /** The wall-clock seconds that it takes to fall from 1 to 0. By default 0.4. */
  readonly duration?: number;
}

/**
 * Returns a number that jumps to 1 when `value` changes, and then falls to 0. It uses wall time, so
 * it continues during a pause or a hit-stop. The widget re-renders in each frame until it reaches
 * 0. A change that comes from a seek, a rewind, a load or a restart does not fire it.
 */
export function usePulse<T>(value: T, options: PulseOptions<T> = {}): number {
  checkOptions("make a pulse", options, ["trigger", "duration"]);
  const { trigger = () => true, duration = 0.4 } = options;
  checkPositive("make a pulse", "duration", duration);
  const pulse = useRef({ value, level: 0, hasJumped: false }).current;
  const [, render] = useReducer((count: number, _: void) => count + 1, 0);
  const hasChanged = !pulse.hasJumped && !Object.is(pulse.value, value);
  if (hasChanged && trigger(pulse.value, value)) pulse.level = 1;
  pulse.value = value;
  pulse.hasJumped = false;
  useFrame(({ dt, jumped }) => {
    if (jumped) {
      // The render clears the flag, even if the jump has not changed the value.
      pulse.hasJumped = true;
      return render();
    }
    if (pulse.level === 0 || dt === 0) return;
    pulse.level = Math.max(0, pulse.level - dt / duration);
    render();
  });
  return pulse.level;
}
