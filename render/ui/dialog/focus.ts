/** Moves the focus among the controls of a dialog. */

const FOCUSABLE = "button, a[href], input, select, textarea, summary, [tabindex]";

/** A direction on the screen, where y points down. */
export type Direction = readonly [x: number, y: number];

/** The controls that can currently take the focus, in tab order. */
export function controlsIn(panel: HTMLElement): HTMLElement[] {
  return [...panel.querySelectorAll<HTMLElement>(FOCUSABLE)].filter((control) =>
    !control.matches(':disabled, [tabindex="-1"], [type=hidden]') &&
    control.checkVisibility?.() !== false
  );
}

/** The control of this panel that has the focus. */
export function focusedIn(panel: HTMLElement): HTMLElement | undefined {
  return controlsIn(panel).find((control) => control === panel.ownerDocument.activeElement);
}

/** Focuses the control that is marked `autofocus`, or else the first, or else the panel itself. */
export function focusFirst(panel: HTMLElement): void {
  const controls = controlsIn(panel);
  const marked = controls.find((control) => control.hasAttribute("autofocus"));
  // A text field would bring up a phone's keyboard over the dialog.
  const first = controls.find((control) => !control.matches("input, textarea"));
  (marked ?? first ?? panel).focus({ preventScroll: true });
}

/** Focuses the next control, or the previous one if `step` is -1. It wraps around. */
export function focusNext(panel: HTMLElement, step: 1 | -1): void {
  const controls = controlsIn(panel);
  const index = controls.indexOf(focusedIn(panel)!);
  const next = index < 0 ? Math.min(step, 0) : (index + step) % controls.length;
  showFocus(controls.at(next) ?? panel);
}

/** Focuses the nearest control in a direction. If there is none, it falls back to tab order. */
export function focusToward(panel: HTMLElement, [x, y]: Direction): void {
  const from = focusedIn(panel)?.getBoundingClientRect();
  let nearest: HTMLElement | undefined;
  let nearestDistance = Infinity;
  for (const control of from ? controlsIn(panel) : []) {
    const to = control.getBoundingClientRect();
    const dx = to.x + to.width / 2 - (from!.x + from!.width / 2);
    const dy = to.y + to.height / 2 - (from!.y + from!.height / 2);
    const ahead = dx * x + dy * y;
    const halfSize = Math.abs(from!.width * x + from!.height * y) / 2;
    const distance = ahead + Math.abs(dx * y + dy * x);
    if (ahead > halfSize && distance < nearestDistance) {
      [nearest, nearestDistance] = [control, distance];
    }
  }
  if (nearest) showFocus(nearest);
  else focusNext(panel, x + y > 0 ? 1 : -1);
}

/** Forces a focus ring, which browsers do not draw for gamepad navigation. */
function showFocus(control: HTMLElement): void {
  control.focus({ focusVisible: true } as FocusOptions);
}
