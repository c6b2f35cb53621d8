import { PAD_AXES, PAD_BUTTONS, type SourceSink } from "./sources.ts";

/** A centred stick can drift about this far. */
const DEAD_ZONE = 0.15;
/**
 * What to read from a gamepad with an unknown layout. Nearly all layouts begin with the left stick
 * and the face buttons. The rest could be anything, such as a trigger that rests at -1.
 */
const UNMAPPED = { axisCount: 2, buttonCount: 4 };

/** Polls the gamepads in each frame, because they have no events. */
export class Gamepads {
  /** The highest gamepad count so far, so that an unplugged gamepad's input is released. */
  #count = 0;
  #isForbidden = false;

  constructor(readonly navigator: Navigator, readonly sink: Pick<SourceSink, "setLevel">) {}

  poll(): void {
    const pads = this.#read();
    this.#count = Math.max(this.#count, pads.length);
    for (let index = 0; index < this.#count; index++) {
      const { buttons, axes } = mappedControlsOf(pads[index]);
      PAD_BUTTONS.forEach((source, at) =>
        this.sink.setLevel(source, buttons[at]?.value ?? 0, index)
      );
      for (let at = 0; at < PAD_AXES.length; at += 2) {
        const x = axes[at] ?? 0, y = axes[at + 1] ?? 0;
        const length = Math.hypot(x, y);
        const scale = length <= DEAD_ZONE
          ? 0
          : (Math.min(1, length) - DEAD_ZONE) / (1 - DEAD_ZONE) / length;
        this.sink.setLevel(PAD_AXES[at], x * scale, index);
        this.sink.setLevel(PAD_AXES[at + 1], y * scale, index);
      }
    }
  }

  #read(): readonly (Gamepad | null)[] {
    if (this.#isForbidden) return [];
    try {
      // Browsers omit `getGamepads` outside a secure context.
      return this.navigator.getGamepads?.() ?? [];
    } catch {
      // A permissions policy can forbid gamepads in an embedded page.
      this.#isForbidden = true;
      return [];
    }
  }
}

function mappedControlsOf(pad: Gamepad | null | undefined): Pick<Gamepad, "buttons" | "axes"> {
  if (!pad) return { buttons: [], axes: [] };
  if (pad.mapping !== "") return pad;
  return {
    buttons: pad.buttons.slice(0, UNMAPPED.buttonCount),
    axes: pad.axes.slice(0, UNMAPPED.axisCount),
  };
}
