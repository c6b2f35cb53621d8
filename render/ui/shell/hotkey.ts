import { refuse } from "@basalt/core/support";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isTyping } from "../input/keyboard.ts";
import { isKey, PAD_BUTTONS } from "../input/sources.ts";
import { usePadButtons } from "../input/use_pad_buttons.ts";

/**
 * Calls `onPress` when a key is pressed outside a text field. Use it for a widget's own keys, which
 * are not game input.
 */
export function useHotkey(code: string, onPress: () => void): void {
  if (!isKey(code)) refuse("use a hotkey", "the key", "a code such as KeyP", code);
  const latest = useRef(onPress);
  latest.current = onPress;
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
      if (event.code === code && !event.repeat && !isShortcut && !isTyping(event)) latest.current();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [code]);
}

/**
 * Calls `onPress` when a button such as `PadRB` is pressed on any gamepad. The left stick also
 * counts as the direction pad.
 */
export function usePadButton(button: string, onPress: () => void): void {
  if (!PAD_BUTTONS.includes(button)) {
    refuse("use a gamepad's button", "the button", "a name such as PadY", button);
  }
  usePadButtons((changed, isDown) => {
    if (changed === button && isDown) onPress();
  });
}
