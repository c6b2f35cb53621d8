import { refuse } from "@basalt/core/support";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isTyping } from "../input/keyboard.ts";
import { isKey } from "../input/sources.ts";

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
