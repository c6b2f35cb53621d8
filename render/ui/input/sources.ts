/**
 * A **source** is a named physical control. A **level** source, such as a key or a stick, has a
 * value that persists. A **motion** source, such as a mouse axis, reports distances moved.
 *
 * @module
 */

/** In the order of the standard gamepad's buttons. */
export const PAD_BUTTONS: readonly string[] =
  "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right".split(" ").map((name) => `Pad${name}`);
/** In the order of the standard gamepad's axes. */
export const PAD_AXES: readonly string[] = ["PadLeftX", "PadLeftY", "PadRightX", "PadRightY"];
/** In the order of `MouseEvent.buttons`' bits. */
export const MOUSE_BUTTONS: readonly string[] = ["MouseLeft", "MouseRight", "MouseMiddle"];
/** Each is tapped once for a notch of the wheel. */
export const WHEEL_BUTTONS: readonly string[] = ["WheelUp", "WheelDown"];

/** The level at which an analogue source presses a button. */
export const PRESS_THRESHOLD = 0.5;

const MOTIONS = ["MouseX", "MouseY", "DragX", "DragY", "Wheel"];
const OTHER_LEVELS = [
  ...PAD_BUTTONS,
  ...PAD_AXES,
  ...MOUSE_BUTTONS,
  ...WHEEL_BUTTONS,
  "Touch",
  "StickX",
  "StickY",
];
const KEY_CODES = [
  "Key[A-Z]|Digit\\d|F\\d\\d?|Numpad\\w+|Intl\\w+|Arrow(Up|Down|Left|Right)|Page(Up|Down)",
  "(Shift|Control|Alt|Meta|Bracket)(Left|Right)|Space|Enter|Escape|Tab|Backspace|CapsLock|Pause",
  "Backquote|Minus|Equal|Backslash|Semicolon|Quote|Comma|Period|Slash|Insert|Delete|Home|End",
];
const KEY = new RegExp(`^(${KEY_CODES.join("|")})$`);

export function isKey(source: string): boolean {
  return KEY.test(source);
}

export function isMotion(source: string): boolean {
  return MOTIONS.includes(source);
}

export function isLevel(source: string): boolean {
  return isKey(source) || OTHER_LEVELS.includes(source) || /^Screen:./.test(source);
}

/**
 * Receives input from devices. `device` distinguishes devices that have the same source, such as
 * two gamepads or two fingers.
 */
export interface SourceSink {
  setLevel(source: string, value: number, device?: number): void;
  addMotion(source: string, amount: number): void;
}
