import { show } from "../../errors/checks.ts";

/** A component that labels its entity in error messages and in `world.describe`. */
export class Name {
  /** The label. It need not be unique. */
  value: string;

  /** Makes the component. */
  constructor(value: string) {
    if (typeof value !== "string") {
      throw new TypeError(`Cannot make a Name: expected a string, but got ${show(value)}`);
    }
    this.value = value;
  }
}
