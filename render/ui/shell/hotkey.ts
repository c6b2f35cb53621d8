import { refuse } from "@basalt/core/support";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isTyping } from "../input/keyboard.ts";
import { isKey, PAD_BUTTONS } from "../input/sources.ts";
import { usePadButtons } from "../input/use_pad_buttons.ts";

/** Calls `onPress` when a key goes down outside a text field: for a widget's own keys, which are not game input. */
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

/** The same for a button of any gamepad, such as `PadRB`. The left stick also counts as `PadLeft` and its like. */
export function usePadButton(button: string, onPress: () => void): void {
  if (!PAD_BUTTONS.includes(button)) {
    refuse("use a gamepad's button", "the button", "a name such as PadY", button);
  }
  usePadButtons((changed, isDown) => {
    if (changed === button && isDown) onPress();
  });
}
