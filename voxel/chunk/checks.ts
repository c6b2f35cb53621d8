import { checkWhole, refuse } from "@basalt/core/support";

/** Refuses anything but a whole number from `least` to `most`. */
export function checkWholeBetween(
  action: string,
  name: string,
  value: number,
  least: number,
  most: number,
): void {
  checkWhole(action, name, value, least);
  if (value > most) refuse(action, name, `at most ${most}`, value);
}
