import { PAD_AXES, PAD_BUTTONS, type SourceSink } from "./sources.ts";

/** A stick at rest wanders about this far. */
const DEAD_ZONE = 0.15;

/** Reports gamepads, which have no events and so are read in each frame. */
export class Gamepads {
  /** The most that there have been, so that one which is unplugged is put at rest. */
  #count = 0;

  constructor(readonly navigator: Navigator, readonly sink: SourceSink) {}

  poll(): void {
    // Browsers leave it out of pages that are not served securely.
    const pads = this.navigator.getGamepads?.() ?? [];
    this.#count = Math.max(this.#count, pads.length);
    for (let index = 0; index < this.#count; index++) {
      const { buttons = [], axes = [] } = pads[index] ?? {};
      PAD_BUTTONS.forEach((source, at) =>
        this.sink.setLevel(source, buttons[at]?.value ?? 0, index)
      );
      for (let at = 0; at < PAD_AXES.length; at += 2) {
        const x = axes[at] ?? 0, y = axes[at + 1] ?? 0, length = Math.hypot(x, y);
        const scale = length <= DEAD_ZONE
          ? 0
          : (Math.min(1, length) - DEAD_ZONE) / (1 - DEAD_ZONE) / length;
        this.sink.setLevel(PAD_AXES[at], x * scale, index);
        this.sink.setLevel(PAD_AXES[at + 1], y * scale, index);
      }
    }
  }
}
