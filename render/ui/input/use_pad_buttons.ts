import { useRef, useState } from "preact/hooks";
import { useFrame } from "../read/game_scope.ts";
import { Gamepads } from "./gamepads.ts";
import { PAD_BUTTONS, PRESS_THRESHOLD } from "./sources.ts";

/** The left stick also counts as the direction pad: each axis's buttons, negative first. */
const STICK_DIRECTIONS: Readonly<Record<string, readonly string[]>> = {
  PadLeftX: ["PadLeft", "PadRight"],
  PadLeftY: ["PadUp", "PadDown"],
};

/**
 * Returns a function that polls the gamepads and returns the buttons that are down on any of them.
 */
function padReader(): () => Set<string> {
  let down = new Set<string>();
  const gamepads = new Gamepads(document.defaultView!.navigator, {
    setLevel(source, value) {
      if (Math.abs(value) < PRESS_THRESHOLD) return;
      const button = STICK_DIRECTIONS[source]?.[value < 0 ? 0 : 1] ?? source;
      if (PAD_BUTTONS.includes(button)) down.add(button);
    },
  });
  return () => {
    down = new Set();
    gamepads.poll();
    return down;
  };
}

/**
 * Calls `onChange` after a frame in which a button on any gamepad was pressed or released. If a
 * button is already down when the widget mounts, only its release is reported.
 */
export function usePadButtons(onChange: (button: string, isDown: boolean) => void): void {
  const [read] = useState(padReader);
  const before = useRef<Set<string> | undefined>(undefined);
  useFrame(() => {
    const now = read();
    const previous = before.current ?? now;
    before.current = now;
    for (const button of previous) if (!now.has(button)) onChange(button, false);
    for (const button of now) if (!previous.has(button)) onChange(button, true);
  });
}
