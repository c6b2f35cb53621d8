import type { Mixer } from "./mixer.ts";
import { MOUSE_BUTTONS, WHEEL_BUTTONS } from "./sources.ts";

/** A point on the canvas, from (0, 0) at the top left to (1, 1) at the bottom right. */
export type CanvasPoint = readonly [x: number, y: number];

const CENTER: CanvasPoint = [0.5, 0.5];
/** A notch of a wheel is three lines in some browsers, and about 100 pixels in the others. */
const PIXELS_PER_LINE = 100 / 3;
/** A little less than any mouse's notch. A trackpad sends many small movements, which add up. */
const PIXELS_PER_TAP = 50;

/** Options for {@linkcode Pointers}. */
export interface PointerOptions {
  readonly wantsLock: boolean;
  readonly isPlaying: () => boolean;
  /** Runs just before a press is reported. */
  readonly onPress: () => void;
  readonly signal: AbortSignal;
}

/** Reports mouse and touch input on one element. */
export class Pointers {
  readonly #element: HTMLElement;
  readonly #mixer: Mixer;
  readonly #options: PointerOptions;
  /** Where each finger last was, in CSS pixels. */
  readonly #fingers = new Map<number, readonly [x: number, y: number]>();
  #point: CanvasPoint | undefined;
  /** How far the wheel has turned since it last tapped a button. */
  #wheelPixels = 0;
  /**
   * Whether the current mouse press began as game input, not on a widget or to capture the mouse.
   */
  #isPressing = false;

  constructor(element: HTMLElement, mixer: Mixer, options: PointerOptions) {
    this.#element = element;
    this.#mixer = mixer;
    this.#options = options;
    const { signal } = options;
    const { ownerDocument } = element;
    element.addEventListener("pointerdown", (event) => this.#down(event), { signal });
    element.addEventListener("pointermove", (event) => this.#move(event), { signal });
    // A second mouse button is reported through a `pointermove`, which may target a widget.
    ownerDocument.addEventListener("pointermove", (event) => {
      if (this.#isPressing && event.pointerType === "mouse" && event.button >= 0) {
        this.#readButtons(event);
      }
    }, { signal, capture: true });
    for (const type of ["pointerup", "pointercancel"] as const) {
      ownerDocument.addEventListener(type, (event) => this.#up(event), { signal, capture: true });
    }
    element.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") this.#point = undefined;
    }, { signal });
    element.addEventListener("contextmenu", (event) => {
      if (mixer.uses("MouseRight") || mixer.uses("Touch")) event.preventDefault();
    }, { signal });
    element.addEventListener("wheel", (event) => {
      const isBound = ["Wheel", ...WHEEL_BUTTONS].some((source) => mixer.uses(source));
      if (!isBound || !this.#hasMouse) return;
      event.preventDefault();
      // The modes are pixels, lines and pages.
      const unit = [1, PIXELS_PER_LINE, element.clientHeight][event.deltaMode] ?? 1;
      mixer.addMotion("Wheel", event.deltaY * unit);
      this.#tapWheel(event.deltaY * unit);
    }, { signal, passive: false });
    ownerDocument.addEventListener("pointerlockchange", () => this.#releaseMouse(), { signal });
  }

  get isLocked(): boolean {
    return this.#element.ownerDocument.pointerLockElement === this.#element;
  }

  /** Where the player is pointing: the mouse, the last touch, or the centre with pointer lock. */
  get point(): CanvasPoint | undefined {
    return this.#options.wantsLock ? CENTER : this.#point;
  }

  /** Whether the mouse currently counts as game input. */
  get #hasMouse(): boolean {
    return this.isLocked || !this.#options.wantsLock;
  }

  #down(event: PointerEvent): void {
    const isMouse = event.pointerType === "mouse";
    if (isMouse && !this.#hasMouse) {
      // Browsers refuse the lock briefly after Escape. The next click tries again.
      if (this.#options.isPlaying()) this.#element.requestPointerLock()?.catch(() => {});
      return;
    }
    this.#updatePoint(event);
    this.#options.onPress();
    if (isMouse) {
      this.#isPressing = true;
      this.#readButtons(event);
    } else {
      this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
      this.#mixer.setLevel("Touch", 1, event.pointerId);
    }
  }

  #move(event: PointerEvent): void {
    const { pointerId, clientX, clientY } = event;
    const finger = this.#fingers.get(pointerId);
    if (finger) {
      this.#updatePoint(event);
      this.#mixer.addMotion("DragX", clientX - finger[0]);
      this.#mixer.addMotion("DragY", clientY - finger[1]);
      this.#fingers.set(pointerId, [clientX, clientY]);
    } else if (event.pointerType === "mouse" && this.#hasMouse) {
      this.#updatePoint(event);
      this.#mixer.addMotion("MouseX", event.movementX);
      this.#mixer.addMotion("MouseY", event.movementY);
    }
  }

  #up({ pointerType, pointerId }: PointerEvent): void {
    if (pointerType === "mouse") this.#releaseMouse();
    else if (this.#fingers.delete(pointerId)) this.#mixer.setLevel("Touch", 0, pointerId);
  }

  #tapWheel(pixels: number): void {
    this.#wheelPixels = pixels * this.#wheelPixels < 0 ? pixels : this.#wheelPixels + pixels;
    if (Math.abs(this.#wheelPixels) < PIXELS_PER_TAP) return;
    const source = WHEEL_BUTTONS[pixels < 0 ? 0 : 1];
    this.#wheelPixels = 0;
    this.#mixer.setLevel(source, 1);
    this.#mixer.setLevel(source, 0);
  }

  #updatePoint({ clientX, clientY }: PointerEvent): void {
    const { left, top, width, height } = this.#element.getBoundingClientRect();
    if (width > 0 && height > 0) this.#point = [(clientX - left) / width, (clientY - top) / height];
  }

  #readButtons({ buttons }: PointerEvent): void {
    MOUSE_BUTTONS.forEach((source, bit) => this.#mixer.setLevel(source, buttons >> bit & 1));
  }

  #releaseMouse(): void {
    this.#isPressing = false;
    this.#mixer.release((source) => MOUSE_BUTTONS.includes(source));
  }
}
