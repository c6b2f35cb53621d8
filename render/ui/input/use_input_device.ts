import { useLayoutEffect, useState } from "preact/hooks";
import { isTyping } from "./keyboard.ts";
import { usePadButtons } from "./use_pad_buttons.ts";

/** What a player plays with. "keyboard" includes the mouse, and "touch" includes a pen. */
export type InputDevice = "keyboard" | "touch" | "gamepad";

/** Shared, so that a widget that mounts later knows what was used before. */
const lastUsed = new WeakMap<Document, InputDevice>();

function currentDevice(): InputDevice {
  return lastUsed.get(document) ??
    (document.defaultView!.matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");
}

/**
 * Returns the device that the player last pressed something on, so that a hint can name its controls.
 * Before the first press it is "touch" where the main pointer is a finger, and otherwise "keyboard".
 *
 * ```ts
 * import { useInputDevice } from "@basalt/ui";
 *
 * const JUMP = { keyboard: "Press Space", touch: "Tap Jump", gamepad: "Press A" };
 * export const JumpHint = (): string => JUMP[useInputDevice()];
 * ```
 */
export function useInputDevice(): InputDevice {
  const [device, setDevice] = useState(currentDevice);

  function notice(used: InputDevice): void {
    lastUsed.set(document, used);
    setDevice(used);
  }

  useLayoutEffect(() => {
    const listening = new document.defaultView!.AbortController();
    const options = { capture: true, signal: listening.signal };
    document.addEventListener("keydown", (event) => {
      // A phone's own keyboard sends keys too.
      if (!isTyping(event)) notice("keyboard");
    }, options);
    document.addEventListener("pointerdown", ({ pointerType }) => {
      notice(pointerType === "mouse" ? "keyboard" : "touch");
    }, options);
    return () => listening.abort();
  }, []);
  usePadButtons((_button, isDown) => isDown && notice("gamepad"));
  return device;
}
