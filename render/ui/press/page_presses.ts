/**
 * Makes the controls of every HUD on a page ignore accidental presses, and lets them be tapped
 * while another finger is on the screen.
 *
 * @module
 */
import { isTyping } from "../input/keyboard.ts";
import { type Press, PressGuard } from "./press_guard.ts";

const CONTROLS = "button, a, input, select, label, summary, [role=button]";
const ACTIVATING_KEYS = ["Space", "Enter", "NumpadEnter"];

const guards = new WeakMap<Document, PressGuard>();

/** Returns the page's guard. The first call installs it for the lifetime of the page. */
export function guardPresses(document: Document): PressGuard {
  let guard = guards.get(document);
  if (guard) return guard;
  guard = new PressGuard();
  guards.set(document, guard);
  watchAppearances(document, guard);
  guardPointers(document, guard);
  guardKeys(document, guard);
  return guard;
}

/** The HUD or dialog control that an event targets. */
function controlOf(event: Event): HTMLElement | undefined {
  const control = (event.target as Partial<Element>).closest?.(CONTROLS) as HTMLElement | undefined;
  const isGuarded = control?.closest(".basalt-hud, .basalt-menu") &&
    !control.closest(".basalt-inspector, .basalt-error");
  return isGuarded ? control : undefined;
}

function watchAppearances(document: Document, guard: PressGuard): void {
  const page = document.defaultView!;
  const observer = new page.MutationObserver((changes) => {
    const now = page.performance.now();
    for (const { type, target, addedNodes } of changes) {
      for (const node of type === "attributes" ? [target] : addedNodes) {
        guard.noteAppearance(node, now);
      }
    }
  });
  const options = { subtree: true, childList: true, attributes: true, attributeFilter: ["hidden"] };
  observer.observe(document.documentElement, options);
}

interface PointerPress {
  readonly press: Press;
  readonly control: HTMLElement | undefined;
  /** Whether another finger was on the screen at some time during it. */
  isMultiTouch: boolean;
  /** Whether its click has been delivered. */
  hasClicked: boolean;
}

function guardPointers(document: Document, guard: PressGuard): void {
  const down = new Map<number, PointerPress>();
  let lastEnded: PointerPress | undefined;

  function begin(event: PointerEvent): void {
    const { pointerId, pointerType, timeStamp, clientX, clientY } = event;
    if (event.isPrimary) down.clear();
    const press = guard.begin(pointerType, timeStamp, clientX, clientY);
    const isMultiTouch = pointerType === "touch" && down.size > 0;
    for (const other of down.values()) other.isMultiTouch ||= isMultiTouch;
    down.set(pointerId, { press, control: controlOf(event), isMultiTouch, hasClicked: false });
  }

  function end(event: PointerEvent): void {
    lastEnded = down.get(event.pointerId);
    if (!lastEnded) return;
    down.delete(event.pointerId);
    const { press, control, isMultiTouch } = lastEnded;
    press.endedAt = event.timeStamp;
    // Browsers fire no click for a tap while another finger is down, for example on the stick.
    if (!isMultiTouch || event.type !== "pointerup" || !control) return;
    if (!isInside(control, event) || guard.isAccidental(press, control)) return;
    lastEnded.hasClicked = true;
    control.focus({ preventScroll: true });
    control.click();
  }

  function check(click: MouseEvent): void {
    const control = controlOf(click);
    // A click from the keyboard or from code has a `detail` of 0, and is not checked here.
    if (!control || !lastEnded || !(click.detail > 0)) return;
    if (!lastEnded.hasClicked && !guard.isAccidental(lastEnded.press, control)) return;
    click.preventDefault();
    click.stopImmediatePropagation();
  }

  document.addEventListener("pointerdown", begin, { capture: true });
  document.addEventListener("pointerup", end, { capture: true });
  document.addEventListener("pointercancel", end, { capture: true });
  document.addEventListener("click", check, { capture: true });
}

function isInside(element: Element, { clientX, clientY }: PointerEvent): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}

/** A dialog takes the focus, so a key that the player was using to jump could press its button. */
function guardKeys(document: Document, guard: PressGuard): void {
  const down = new Map<string, Press>();

  function check(event: KeyboardEvent): void {
    const { code, timeStamp } = event;
    if (!ACTIVATING_KEYS.includes(code)) return;
    if (event.type === "keydown" && !event.repeat) down.set(code, guard.begin(code, timeStamp));
    const press = down.get(code);
    if (!press) return;
    if (event.type === "keyup") press.endedAt = timeStamp;
    const control = controlOf(event);
    if (!control || isTyping(event)) return;
    if (guard.isAccidentalOnFocused(press, control)) event.preventDefault();
  }

  document.addEventListener("keydown", check, { capture: true });
  document.addEventListener("keyup", check, { capture: true });
}
