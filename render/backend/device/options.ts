import { checkOptions, refuse } from "@basalt/core/support";
import { checkSize } from "./checks.ts";

/** An `HTMLCanvasElement` or an `OffscreenCanvas`, described so that headless code needs no DOM types. */
export interface Canvas {
  /** Its drawing buffer's width in pixels. */
  width: number;
  /** Its drawing buffer's height in pixels. */
  height: number;
  /** How a device takes it over. */
  getContext(kind: never): unknown;
}

/** Options for `openDevice`, the same for every entry. */
export interface OpenDeviceOptions {
  /** In pixels, from 1 to 8192. Needed without a canvas; by default the canvas's own. */
  readonly width?: number;
  /** In pixels, from 1 to 8192. Needed without a canvas; by default the canvas's own. */
  readonly height?: number;
  /** Where to draw. The browser entries need one, and the others refuse one. */
  readonly canvas?: Canvas;
  /** Whether a GPU smooths edges. By default it does in a browser, and not headless. */
  readonly antialias?: boolean;
}

/** Options that have been checked, with their defaults filled in. */
export interface Settings {
  readonly width: number;
  readonly height: number;
  readonly antialias: boolean;
}

export interface BrowserSettings extends Settings {
  readonly canvas: Canvas;
}

const ACTION = "open a device";
const OPTIONS = ["width", "height", "canvas", "antialias"];

export function headlessSettings(options: OpenDeviceOptions): Settings {
  checkOptions(ACTION, options, OPTIONS);
  const { width, height, canvas, antialias = false } = options;
  if (canvas !== undefined) {
    throw new TypeError(
      `Cannot ${ACTION}: this entry draws without a canvas, but was given one. ` +
        `In a browser, use "@basalt/backend/web" or "@basalt/backend/web-gpu"`,
    );
  }
  return checked({ width: width!, height: height!, antialias });
}

export function browserSettings(options: OpenDeviceOptions): BrowserSettings {
  checkOptions(ACTION, options, OPTIONS);
  const { canvas } = options;
  if (typeof canvas?.getContext !== "function") {
    refuse(ACTION, "canvas", "the canvas to draw on, in a browser entry", canvas);
  }
  const { width = canvas.width, height = canvas.height, antialias = true } = options;
  return checked({ width, height, antialias, canvas });
}

function checked<T extends Settings>(settings: T): T {
  const { width, height, antialias } = settings;
  checkSize(ACTION, width, height);
  if (typeof antialias !== "boolean") refuse(ACTION, "antialias", "true or false", antialias);
  return settings;
}
