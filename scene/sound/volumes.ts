import { offerSliders } from "./volume_sliders.ts";

/**
 * The player's volume settings, each from 0 (silent) to 1 (full, the default). `installAudio`
 * inserts this resource unless the game already has, and follows it. `GameMenu` shows a slider for
 * each field. A bus plays at its own volume times `master`.
 *
 * ```ts
 * import { Volumes } from "@basalt/scene";
 * import { assertEquals, assertThrows } from "@std/assert";
 *
 * const volumes = new Volumes({ music: 0.5 });
 * volumes.master = 0.8;
 * assertEquals(volumes.master * volumes.music, 0.4);
 * assertThrows(() => volumes.effects = 80, RangeError, "from 0 to 1");
 * ```
 */
export class Volumes {
  /** It is presentation, so no snapshot holds it. */
  static readonly transient = true;
  /** What the error for a world without one tells the game to add. */
  static readonly installedBy = "installAudio()";
  readonly #levels = { master: 1, effects: 1, music: 1, interface: 1 };

  /** A volume that is left out is 1. */
  constructor(
    levels: { master?: number; effects?: number; music?: number; interface?: number } = {},
  ) {
    if (typeof levels !== "object" || levels === null) {
      throw new TypeError("Cannot make Volumes: expected an object, such as { music: 0.5 }");
    }
    for (const name of Object.keys(levels)) {
      if (Object.hasOwn(this.#levels, name)) continue;
      const names = Object.keys(this.#levels).join(", ");
      throw new TypeError(`Cannot make Volumes: there is no volume "${name}". There are ${names}`);
    }
    for (const name of Object.keys(this.#levels) as (keyof typeof levels)[]) {
      if (levels[name] !== undefined) this[name] = levels[name];
    }
    offerSliders(this);
  }

  /** The volume of everything. */
  get master(): number {
    return this.#levels.master;
  }
  set master(level: number) {
    this.#levels.master = checkLevel("master", level);
  }

  /** The volume of the game world's sounds. */
  get effects(): number {
    return this.#levels.effects;
  }
  set effects(level: number) {
    this.#levels.effects = checkLevel("effects", level);
  }

  /** The volume of the music. */
  get music(): number {
    return this.#levels.music;
  }
  set music(level: number) {
    this.#levels.music = checkLevel("music", level);
  }

  /** The volume of menus and buttons. */
  get interface(): number {
    return this.#levels.interface;
  }
  set interface(level: number) {
    this.#levels.interface = checkLevel("interface", level);
  }
}

function checkLevel(name: string, level: number): number {
  if (typeof level === "number" && level >= 0 && level <= 1) return level;
  const shown = typeof level === "string" ? JSON.stringify(level) : String(level);
  throw new RangeError(
    `Cannot set the ${name} volume: expected a number from 0 to 1, got ${shown}`,
  );
}
