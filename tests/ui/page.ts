/** A happy-dom page, with fakes for animation frames, layout, pointer lock and gamepads. */
import type { Game } from "@basalt/core";
import { GameScope } from "@basalt/ui";
import { Window as HappyWindow } from "happy-dom";
import { type ComponentChildren, h, render } from "preact";
import { act } from "preact/test-utils";

export interface Pad {
  buttons: { value: number }[];
  axes: number[];
  mapping?: string;
}

/** It is the global `document` until it is disposed. */
export class Page {
  readonly #happy = new HappyWindow({ settings: { errorCapture: "disabled" as never } });
  readonly window = this.#happy as unknown as Window & typeof globalThis;
  readonly document = this.window.document;
  readonly root = this.document.body.appendChild(this.document.createElement("div"));
  /** The position and size of every canvas, in CSS pixels. */
  readonly box = { left: 100, top: 50, width: 800, height: 400 };
  readonly pads: (Pad | null)[] = [];
  /** The values passed to `console.error`. */
  readonly errors: unknown[] = [];
  readonly #consoleError = console.error;
  readonly #requests = new Map<number, FrameRequestCallback>();
  #requestCount = 0;
  #time = 5000;

  constructor() {
    Object.assign(globalThis, { document: this.document });
    console.error = (error) => this.errors.push(error);
    define(this.window, {
      requestAnimationFrame: (callback: FrameRequestCallback) => {
        this.#requests.set(++this.#requestCount, callback);
        return this.#requestCount;
      },
      cancelAnimationFrame: (request: number) => this.#requests.delete(request),
    });
    define(this.window.navigator, { getGamepads: () => this.pads });
    const createElement = this.document.createElement.bind(this.document);
    define(this.document, {
      pointerLockElement: null,
      exitPointerLock: () => this.#lock(null),
      createElement: (tag: string) => {
        const element = createElement(tag);
        return tag === "canvas" ? this.#layOut(element) : element;
      },
    });
  }

  get text(): string {
    return this.root.textContent;
  }

  get waitingFrames(): number {
    return this.#requests.size;
  }

  /** Runs a function, and then flushes the renders that it scheduled. */
  do(job: () => unknown): void {
    act(() => void job());
  }

  mount(game: Game, widgets: ComponentChildren): void {
    this.do(() => render(h(GameScope, { game }, widgets), this.root));
  }

  /** Runs a game's frames, as a loop would. */
  run(game: Game, count = 1, dt = 1 / 60): void {
    for (let done = 0; done < count; done++) this.do(() => game.frame(dt));
  }

  /** Runs animation frames, a given number of milliseconds apart. */
  animate(count = 1, milliseconds = 1000 / 60): void {
    for (let done = 0; done < count; done++) {
      const callbacks = [...this.#requests.values()];
      this.#requests.clear();
      this.#time += milliseconds;
      this.do(() => callbacks.forEach((callback) => callback(this.#time)));
    }
  }

  add<K extends keyof HTMLElementTagNameMap>(tag: K): HTMLElementTagNameMap[K] {
    return this.document.body.appendChild(this.document.createElement(tag));
  }

  find<T extends HTMLElement = HTMLElement>(selector: string): T {
    const element = this.root.querySelector<T>(selector);
    if (!element) throw new Error(`No ${selector} in ${this.root.innerHTML}`);
    return element;
  }

  texts(selector: string): string[] {
    return [...this.root.querySelectorAll(selector)].map((element) => element.textContent);
  }

  /** Clicks the first button whose label holds some text. */
  click(label: string): void {
    const index = this.texts("button").findIndex((text) => text.includes(label));
    if (index < 0) throw new Error(`No button ${label} in ${this.root.innerHTML}`);
    this.do(() => this.root.querySelectorAll("button")[index].click());
  }

  /** Dispatches an event that bubbles, with any fields. */
  fire(target: EventTarget, type: string, fields: object = {}): Event {
    const event = new this.window.Event(type, { bubbles: true, cancelable: true, composed: true });
    this.do(() => target.dispatchEvent(define(event, fields)));
    return event;
  }

  keyDown(code: string, fields: object = {}): Event {
    return this.fire(this.document.activeElement!, "keydown", { code, ...fields });
  }

  keyUp(code: string, fields: object = {}): void {
    this.fire(this.document.activeElement!, "keyup", { code, ...fields });
  }

  mouse(target: EventTarget, type: string, fields: object = {}): void {
    const rest = { clientX: 0, clientY: 0, movementX: 0, movementY: 0, button: -1, buttons: 0 };
    this.fire(target, `pointer${type}`, { pointerType: "mouse", pointerId: 1, ...rest, ...fields });
  }

  touch(target: EventTarget, type: string, pointerId: number, clientX = 0, clientY = 0): void {
    this.fire(target, `pointer${type}`, { pointerType: "touch", pointerId, clientX, clientY });
  }

  setHidden(hidden: boolean): void {
    define(this.document, { hidden });
    this.fire(this.document, "visibilitychange");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.do(() => render(null, this.root));
    console.error = this.#consoleError;
    Reflect.deleteProperty(globalThis, "document");
    await this.#happy.happyDOM.close();
  }

  #layOut(canvas: HTMLElement): HTMLElement {
    Object.defineProperties(canvas, {
      clientWidth: { get: () => this.box.width },
      clientHeight: { get: () => this.box.height },
    });
    return define(canvas, {
      getBoundingClientRect: () => this.box,
      requestPointerLock: () => this.#lock(canvas),
    });
  }

  #lock(pointerLockElement: Element | null): void {
    define(this.document, { pointerLockElement });
    this.fire(this.document, "pointerlockchange");
  }
}

/** Defines own fields on an object, overriding any inherited getters. */
export function define<T extends object>(object: T, fields: object): T {
  return Object.defineProperties(object, Object.getOwnPropertyDescriptors(fields));
}
