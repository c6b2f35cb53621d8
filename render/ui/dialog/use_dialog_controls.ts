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

/** Whether the focus is in a tool, or on the page around the game, where a dialog leaves it alone. */
function isFocusElsewhere(gameArea: Element): boolean {
  const focused = document.activeElement;
  if (!focused || focused === document.body) return false;
  return !gameArea.contains(focused) ||
    focused.closest(".basalt-inspector, .basalt-error") !== null;
}

/** Moves the focus unasked, so the presses that were under way must not reach where it lands. */
function moveFocusAutomatically(move: () => void): void {
  const before = document.activeElement;
  move();
  const focused = document.activeElement;
  if (!focused || focused === before) return;
  guardPresses(document).noteAutomaticFocus(focused, document.defaultView!.performance.now());
}

/** Lets the keyboard and gamepads work a dialog's panel, while it is the one in front. */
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

    // It captures, so that the Escape which closes it reaches no hotkey.
    document.addEventListener("keydown", onKeyDown, { capture: true });
    return () => {
      document.removeEventListener("keydown", onKeyDown, { capture: true });
      stack.remove(panel);
      if (isFocusElsewhere(gameArea)) return;
      moveFocusAutomatically(() => focusedBefore?.focus({ preventScroll: true }));
    };
  }, [stack, options.docked]);

  // The control that had the focus may have been removed or disabled, as a bought offer is.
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
  } else if (direction && !isTyping(event)) {
    event.preventDefault();
    focusToward(panel, direction);
  }
}

/** A and B act when they come up, as Space does, so that the game is not left with a held button. */
function useGamepad(
  ref: RefObject<HTMLElement | null>,
  isInFront: () => boolean,
  onClose: Options["onClose"],
): void {
  const presses = useRef(new Map<string, Press>()).current;
  const game = useGame();
  const guard = guardPresses(document);
  const { performance } = document.defaultView!;

  // No event tells of a pad's presses before the dialog opened, so assume those that the game uses.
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
      if (isDown) focusToward(panel, direction);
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
