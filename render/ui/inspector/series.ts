/** The values of one number over a game's history, gathered a little at a time. */
import type { Game, World } from "@basalt/core";
import { type Field, readField } from "./field.ts";
import { isTraveling, positionOf, timelineOf } from "./time_travel.ts";

/** Two minutes at 60 Hz. Of a longer history, the series holds the part around the present. */
const MAX_TICKS = 7200;
/** How many ticks one call of `fillSome` replays at most. */
const TICKS_PER_FILL = 240;

export class Series {
  /** The value at each tick that has been read. It is NaN where the field is not a number. */
  readonly values = new Map<number, number>();
  from = 0;
  to = 0;
  /** Counts the changes to `values`. */
  version = 0;
  readonly #game: Game;
  readonly #read: (world: World) => number;
  #tick: number;
  /** While the game runs, only ticks before this are replayed. Later ones are read as they happen. */
  #watchedFrom: number;

  constructor(game: Game, field: Field) {
    this.#game = game;
    this.#read = (world) => {
      const value = readField(world, field);
      return typeof value === "number" ? value : NaN;
    };
    this.#tick = this.#watchedFrom = game.world.tick;
    this.follow(false);
  }

  /** Call it after each frame and jump. It reads the present value, and replays nothing. */
  follow(jumped: boolean): void {
    const { tick, firstTick, lastTick } = positionOf(this.#game);
    if (jumped && !isTraveling(this.#game)) {
      this.#forget(this.from, this.to);
      this.#watchedFrom = 0;
    } else if (!jumped && tick > this.#tick) this.#forget(this.#tick + 1, this.to);
    this.#tick = tick;

    let to = Math.min(lastTick, Math.max(this.to, firstTick + MAX_TICKS));
    if (tick > to || tick < to - MAX_TICKS) {
      to = Math.min(lastTick, Math.max(tick + MAX_TICKS / 2, firstTick + MAX_TICKS));
    }
    const from = Math.max(firstTick, to - MAX_TICKS);
    this.#forget(this.from, Math.min(from - 1, this.to));
    this.#forget(Math.max(to + 1, this.from), this.to);
    this.from = from;
    this.to = to;
    const value = this.#read(this.#game.world);
    if (Object.is(this.values.get(tick), value)) return;
    this.values.set(tick, value);
    this.version++;
  }

  /** The latest tick that `fillSome` should read, if there is one. */
  get lastMissing(): number | undefined {
    const last = this.#game.world.clock.paused ? this.to : Math.min(this.to, this.#watchedFrom - 1);
    for (let tick = last; tick >= this.from; tick--) if (!this.values.has(tick)) return tick;
    this.#watchedFrom = 0;
    return undefined;
  }

  /** Replays a short stretch of the ticks that have not been read. */
  fillSome(): void {
    const to = this.lastMissing;
    if (to === undefined) return;
    let from = Math.max(this.from, to - TICKS_PER_FILL + 1);
    while (this.values.has(from)) from++;
    const samples = timelineOf(this.#game).sample((world) => this.#read(world) ?? NaN, {
      from,
      to,
    });
    samples.forEach((value, index) => this.values.set(from + index, value));
    this.version++;
  }

  #forget(from: number, to: number): void {
    for (let tick = from; tick <= to; tick++) if (this.values.delete(tick)) this.version++;
  }
}
