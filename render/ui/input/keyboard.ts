import type { Mixer } from "./mixer.ts";
import { isKey } from "./sources.ts";

const NOT_TEXT = ["button", "checkbox", "radio", "submit", "reset", "file", "color", "image"];

/** Whether a key event targets a form field, and is therefore not game input. */
export function isTyping(event: Event): boolean {
  // Unlike `event.target`, the composed path includes elements inside shadow roots.
  const field = event.composedPath()[0] as Partial<HTMLInputElement> | undefined;
  if (field?.tagName === "INPUT") return !NOT_TEXT.includes(field.type!);
  return field?.tagName === "TEXTAREA" || field?.tagName === "SELECT" ||
    field?.isContentEditable === true;
}

/**
 * Reports keys to the mixer. While `isPlaying`, bound keys do not scroll the page or click a
 * focused button.
 */
export function listenToKeyboard(
  page: Window,
  mixer: Mixer,
  isPlaying: () => boolean,
  signal: AbortSignal,
): void {
  const isShortcut = (event: KeyboardEvent): boolean =>
    ([["Control", event.ctrlKey], ["Alt", event.altKey], ["Meta", event.metaKey]] as const).some(
      ([name, isHeld]) => isHeld && !mixer.uses(`${name}Left`) && !mixer.uses(`${name}Right`),
    );
  page.addEventListener("keydown", (event) => {
    if (isTyping(event) || isShortcut(event) || !mixer.uses(event.code)) return;
    if (isPlaying()) event.preventDefault();
    if (event.repeat) mixer.setHeldLevel(event.code, 1);
    else mixer.setLevel(event.code, 1);
  }, { signal });
  page.addEventListener("keyup", (event) => {
    mixer.setLevel(event.code, 0);
    // macOS sends no keyup for keys that are released while Command is held.
    if (event.key === "Meta") mixer.release(isKey);
  }, { signal, capture: true });
  page.addEventListener("focusin", (event) => {
    if (isTyping(event)) mixer.release(isKey);
  }, { signal });
}
