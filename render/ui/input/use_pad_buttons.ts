import { useRef, useState } from "preact/hooks";
import { useFrame } from "../read/game_scope.ts";
import { Gamepads } from "./gamepads.ts";
import { PAD_BUTTONS, PRESSED_FROM } from "./sources.ts";

/** The left stick also counts as the direction pad: each axis's buttons, negative first. */
const STICK_DIRECTIONS: Readonly<Record<string, readonly string[]>> = {
  PadLeftX: ["PadLeft", "PadRight"],
  PadLeftY: ["PadUp", "PadDown"],
};

/** Gives the buttons that are down on any gamepad, each time that it is called. */
function padReader(): () => Set<string> {
  let down = new Set<string>();
  const gamepads = new Gamepads(document.defaultView!.navigator, {
    setLevel(source, value) {
      if (Math.abs(value) < PRESSED_FROM) return;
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
 * Calls `onChange` after a frame in which a button of any gamepad went down or came up. One that is
 * down when the widget appears is reported only when it comes up.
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
