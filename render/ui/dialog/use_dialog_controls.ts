import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isBound } from "../input/attach_input.ts";
import { isTyping } from "../input/keyboard.ts";
import { usePadButtons } from "../input/use_pad_buttons.ts";
import { guardPresses } from "../press/page_presses.ts";
import type { Press } from "../press/press_guard.ts";
import { useFrame, useGame } from "../read/game_scope.ts";
import { dialogStackOf } from "./dialog_stack.ts";
import { type Direction, focusedIn, focusFirst, focusNext, focusToward } from "./focus.ts";

const DIRECTIONS: Readonly<Record<string, Direction>> = {
  Left: [-1, 0],
  Right: [1, 0],
  Up: [0, -1],
  Down: [0, 1],
};

interface Options {
  readonly docked: boolean;
  readonly onClose: (() => void) | undefined;
}

/** Whether the focus is in a developer tool or outside the game. A dialog does not take it then. */
function isFocusElsewhere(gameArea: Element): boolean {
  const focused = document.activeElement;
  if (!focused || focused === document.body) return false;
  return !gameArea.contains(focused) ||
    focused.closest(".basalt-inspector, .basalt-error") !== null;
}

/** Moves the focus without user action, and guards the new target against presses in progress. */
function moveFocusAutomatically(move: () => void): void {
  const before = document.activeElement;
  move();
  const focused = document.activeElement;
  if (!focused || focused === before) return;
  guardPresses(document).noteAutomaticFocus(focused, document.defaultView!.performance.now());
}

/** Handles keyboard and gamepad navigation for a dialog's panel while it is in front. */
export function useDialogControls(ref: RefObject<HTMLElement | null>, options: Options): void {
  const game = useGame();
  const stack = dialogStackOf(game);
  const latest = useRef(options);
  latest.current = options;
  const isInFront = (): boolean => stack.front === ref.current;

  useLayoutEffect(() => {
    const panel = ref.current!;
    const gameArea = panel.closest(".basalt-hud") ?? panel;
    const focusedBefore = document.activeElement as HTMLElement | null;
    stack.add(panel, options.docked);
    if (isInFront() && !focusedBefore?.closest(".basalt-inspector")) focusFirst(panel);

    function onKeyDown(event: KeyboardEvent): void {
      if (!isInFront() || isFocusElsewhere(gameArea)) return;
      handleKey(event, panel, latest.current.onClose);
    }

    // Use the capture phase, so that the Escape that closes the dialog does not also trigger a
    // hotkey.
    document.addEventListener("keydown", onKeyDown, { capture: true });
    return () => {
      document.removeEventListener("keydown", onKeyDown, { capture: true });
      stack.remove(panel);
      if (isFocusElsewhere(gameArea)) return;
      moveFocusAutomatically(() => focusedBefore?.focus({ preventScroll: true }));
    };
  }, [stack, options.docked]);

  // The focused control may have been removed or disabled, like a shop item after a purchase.
  useFrame(() => {
    const focused = document.activeElement;
    const isLost = focused === document.body || focused?.matches(":disabled");
    if (isLost && isInFront()) moveFocusAutomatically(() => focusFirst(ref.current!));
  });
  useGamepad(ref, isInFront, options.onClose);
}

function handleKey(event: KeyboardEvent, panel: HTMLElement, onClose: Options["onClose"]): void {
  if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
  const direction = event.code.startsWith("Arrow") && DIRECTIONS[event.code.slice("Arrow".length)];
  if (event.code === "Escape" && onClose) {
    event.stopImmediatePropagation();
    if (!event.repeat) onClose();
  } else if (event.code === "Tab") {
    event.preventDefault();
    focusNext(panel, event.shiftKey ? -1 : 1);
  } else if (direction && (!isTyping(event) || direction[1] && focusedSlider(panel))) {
    event.preventDefault();
    navigate(panel, direction);
  }
}

function focusedSlider(panel: HTMLElement): HTMLInputElement | null {
  return panel.querySelector("[type=range]:focus");
}

/** Moves the focus. On a slider, left and right move the slider by a tenth instead. */
function navigate(panel: HTMLElement, [x, y]: Direction): void {
  const slider = focusedSlider(panel);
  if (!slider) return focusToward(panel, [x, y]);
  // Tab order reaches the sliders that stand side by side too.
  if (y) return focusNext(panel, y as 1 | -1);
  const span = +(slider.max || 100) - +slider.min;
  slider.valueAsNumber += x * Math.max(span / 10, +slider.step || 0);
  for (const type of ["input", "change"]) {
    slider.dispatchEvent(new document.defaultView!.Event(type, { bubbles: true }));
  }
}

/** A and B act on release, like Space, so that the game does not see a held button afterwards. */
function useGamepad(
  ref: RefObject<HTMLElement | null>,
  isInFront: () => boolean,
  onClose: Options["onClose"],
): void {
  const presses = useRef(new Map<string, Press>()).current;
  const game = useGame();
  const guard = guardPresses(document);
  const { performance } = document.defaultView!;

  // Gamepads have no events, so assume that any button the game binds was pressed just before.
  useLayoutEffect(() => {
    const justBefore = performance.now() - 1;
    for (const button of ["PadA", "PadB"]) {
      if (isBound(game, button)) guard.begin(button, justBefore).endedAt = justBefore;
    }
  }, []);

  usePadButtons((button, isDown) => {
    const panel = ref.current!;
    const now = performance.now();
    const press = presses.get(button);
    presses.delete(button);
    if (press) press.endedAt = now;
    if (!isInFront()) return;

    const direction = DIRECTIONS[button.slice("Pad".length)];
    if (direction) {
      if (isDown) navigate(panel, direction);
    } else if (isDown) {
      presses.set(button, guard.begin(button, now));
    } else if (press && button === "PadA") {
      const control = focusedIn(panel);
      if (!control) moveFocusAutomatically(() => focusNext(panel, 1));
      else if (!guard.isAccidentalOnFocused(press, control)) control.click();
    } else if (press && button === "PadB" && !guard.isAccidental(press, panel)) {
      onClose?.();
    }
  });
}
