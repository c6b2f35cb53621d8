import type { Class } from "../../ecs/component/component.ts";

/** Some value in the state cannot be copied. The message gives its path. */
export class CaptureError extends TypeError {
  /** The value's own class, or else that of the nearest instance that holds it. */
  readonly type: Class;

  constructor(message: string, type: Class, options?: ErrorOptions) {
    super(message, options);
    this.type = type;
  }
}
