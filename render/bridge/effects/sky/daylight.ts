import type { World } from "@basalt/core";
import { checkFinite } from "@basalt/core/support";
import { DirectionalLight, HemisphereLight } from "../../three.ts";
import { withCheckedFields } from "../checked_fields.ts";
import { HOURS_IN_DAY } from "./day_cycle.ts";
import {
  checkField,
  checkFog,
  type DaylightField,
  type DaylightOptions,
  type FogRange,
} from "./options.ts";

const NOON = 12;

/**
 * The transient resource that holds the time of day, the fog and the field. Rules must not read it.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import { Daylight, installDaylight } from "@basalt/render/effects";
 *
 * using game = Game.boot({ features: [installRender(), installDaylight()] });
 * const daylight = game.world.resource(Daylight);
 * daylight.time = 17.5;
 * daylight.field = { min: [-20, 0, -20], max: [20, 5, 20] };
 * ```
 */
export class Daylight {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  /** Named in the error when the resource is missing. */
  static readonly installedBy = "installDaylight()";
  /** The sun's light, or at night the moon's. Its colour, intensity and pose are set in each frame. */
  readonly light: DirectionalLight = Object.assign(new DirectionalLight(), { name: "Sun" });
  /** The ambient light. Its colours and intensity are set in each frame. */
  readonly ambient: HemisphereLight = Object.assign(new HemisphereLight(), { name: "SkyLight" });
  readonly #world: World;
  readonly #hoursPerSecond: number;
  /** The hour at which the game's clock was at 0, or the game's function. */
  #source: number | ((world: World) => number);
  #fog: FogRange | "auto" | false = "auto";
  #field: DaylightField | undefined;

  /**
   * `installDaylight` makes it.
   *
   * @internal
   */
  constructor(world: World, options: DaylightOptions) {
    this.#world = world;
    this.#hoursPerSecond = HOURS_IN_DAY / (options.dayLength ?? Infinity);
    this.#source = options.time ?? NOON;
    this.fog = options.fog ?? "auto";
    this.field = options.field;
  }

  /**
   * The hour, from 0 up to 24. With a `dayLength`, assigning it shifts the whole cycle against the
   * game's clock. The shift is not state, so a load or a rewind keeps it.
   */
  get time(): number {
    const source = this.#source;
    const hours = typeof source === "number" ? source + this.#hoursPassed : source(this.#world);
    checkFinite("show the daylight", "the result of the time function", hours);
    const hour = hours % HOURS_IN_DAY;
    return hour < 0 ? (hour + HOURS_IN_DAY) % HOURS_IN_DAY : hour;
  }

  set time(hour: number) {
    const action = "set the time of day";
    checkFinite(action, "time", hour);
    if (typeof this.#source === "function") {
      throw new Error(`Cannot ${action}: it comes from a function. Change the state that it reads`);
    }
    this.#source = hour - this.#hoursPassed;
  }

  /** Where the fog is, as in the option `fog`. A range's `near` and `far` can each be assigned. */
  get fog(): { near: number; far: number } | "auto" | false {
    return this.#fog;
  }

  set fog(fog: FogRange | "auto" | false) {
    const check = (changed: FogRange | "auto" | false) => checkFog("set the fog", changed);
    check(fog);
    this.#fog = typeof fog === "object" ? withCheckedFields(fog, check) : fog;
  }

  /** The box in which the game is played, as in the option `field`. */
  get field(): DaylightField | undefined {
    return this.#field;
  }

  set field(field: DaylightField | undefined) {
    if (field !== undefined) checkField("set the daylight's field", field);
    this.#field = field && { min: [...field.min], max: [...field.max] };
  }

  get #hoursPassed(): number {
    return this.#world.clock.elapsed * this.#hoursPerSecond;
  }
}
