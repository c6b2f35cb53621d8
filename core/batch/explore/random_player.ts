/**
 * Random input that resembles a player's. Each seed has its own **style**: which controls it uses at
 * all, how fast, and how much it rests. A seed that ignores half the controls reaches states that
 * one which uses them all would keep undoing.
 *
 * @module
 */
import { messageOf, show } from "../../errors/checks.ts";
import type { Game } from "../../game/game.ts";
import { ecsOf } from "../../game/layers.ts";
import type { World } from "../../game/world.ts";
import type { Axes, Buttons } from "../../loop/input/input.ts";
import type { GameRandom } from "../../math/game_random.ts";
import { type EventMaker, type ExploreModule, ModuleError } from "./explore_module.ts";
import { captureEvent } from "./sent_events.ts";

/** The mean length of a spell of play and a rest together. */
const CYCLE_TICKS = 400;

/** Writes one control's input for a tick. */
type Control = () => void;

export class RandomPlayer {
  readonly #game: Game;
  readonly #module: ExploreModule;
  readonly #random: GameRandom;
  readonly #controls: readonly Control[];
  readonly #activeShare: number;
  readonly #usesBot: boolean;
  #isResting = true;
  #ticksLeft: number;

  constructor(game: Game, module: ExploreModule, random: GameRandom, ticks: number) {
    this.#game = game;
    this.#module = module;
    this.#random = random;
    this.#activeShare = random.pick([1, 0.9, 0.9, 0.6, 0.3, 0.05]);
    this.#usesBot = random.chance(0.75);
    // A late start lets a bot get deep into the game first.
    this.#ticksLeft = random.chance(0.2) ? random.int(0, ticks) : 0;

    const { world } = game;
    const all: Control[] = [];
    const tempo = random.pick([4, 15, 15, 40, 120]);
    const pace = (): number => tempo * random.pick([0.5, 1, 1, 3]);
    for (const controls of module.controls ?? []) {
      const { actions, buttons = [], axes = {}, deltas = {}, seats = [0] } = controls;
      for (const seat of seats) {
        const seatAxes = world.axes(actions, seat);
        for (const name of buttons) {
          all.push(button(world.buttons(actions, seat), name, random, pace()));
        }
        for (const [name, range] of Object.entries(axes)) {
          all.push(axis(seatAxes, name, range!, random, pace()));
        }
        for (const [name, most] of Object.entries(deltas)) {
          all.push(aim(seatAxes, name, most!, random, pace()));
        }
      }
    }
    for (const [name, make] of Object.entries(module.events ?? {})) {
      all.push(this.#sender(name, make, 2 * pace()));
    }
    const usedShare = random.pick([1, 1, 0.8, 0.5]);
    this.#controls = all.filter(() => random.chance(usedShare));
    if (this.#controls.length === 0) this.#controls = all;
  }

  /** Writes the input of the next tick. */
  play(): void {
    if (--this.#ticksLeft < 0) this.#changeSpell();
    const { bot } = this.#module;
    if (!this.#isResting) this.#controls.forEach((control) => control());
    else if (bot && this.#usesBot) this.#ask("the bot", bot);
  }

  #changeSpell(): void {
    if (!this.#isResting && this.#activeShare === 1) return;
    this.#isResting = !this.#isResting;
    const share = this.#isResting ? 1 - this.#activeShare : this.#activeShare;
    this.#ticksLeft = duration(this.#random, share * CYCLE_TICKS);
    for (const { actions, seats = [0] } of this.#module.controls ?? []) {
      for (const seat of seats) this.#game.world.input(actions, seat).apply({});
    }
  }

  /** Now and then it sends several in one tick, as after a double click or a slow connection. */
  #sender(name: string, make: EventMaker, pace: number): Control {
    const random = this.#random;
    return () => {
      if (!random.chance(1 / pace)) return;
      const state = random.getState();
      this.#ask(`the event ${show(name)}`, make);
      if (!random.chance(0.15)) return;
      const again = random.fork();
      if (random.chance(0.5)) again.setState(state);
      this.#ask(`the event ${show(name)}`, make, again);
    };
  }

  /** Calls a function of the module, and sends the event that it returns. */
  #ask(who: string, ask: NonNullable<ExploreModule["bot"]>, random = this.#random): void {
    const { world } = this.#game;
    try {
      const before = world.random.getState();
      const event = ask(world, random);
      if (world.random.getState().some((word, index) => word !== before[index])) {
        throw new Error("it used world.random, which a replay would not. Use its second argument");
      }
      if (event === undefined) return;
      checkRecordable(world, event);
      this.#game.send(event);
    } catch (cause) {
      throw new ModuleError(`${who} failed at tick ${world.tick}: ${messageOf(cause)}`, { cause });
    }
  }
}

function checkRecordable(world: World, event: object): void {
  if (typeof event !== "object" || event === null) {
    throw new Error(`it returned ${show(event)}, and not an event or undefined`);
  }
  if (ecsOf(world).registry.isTransient(event.constructor)) {
    throw new Error(`${show(event.constructor)} is transient, so a recording cannot hold it`);
  }
  captureEvent(world, event);
}

/** A number of ticks with about that mean. Most are shorter, and a few are much longer. */
function duration(random: GameRandom, mean: number): number {
  const share = random.next();
  return 1 + Math.floor(4 * mean * share * share * share);
}

function button(buttons: Buttons, name: string, random: GameRandom, pace: number): Control {
  const tapShare = random.pick([0.1, 0.5, 0.9]);
  let isHeld = false;
  let ticksLeft = duration(random, pace);
  return () => {
    if (--ticksLeft <= 0) {
      ticksLeft = duration(random, pace);
      if (!isHeld && random.chance(tapShare)) buttons.tap(name);
      else isHeld = !isHeld;
    }
    buttons.setPressed(name, isHeld);
  };
}

/** Keys jump between the ends and the middle. A stick also stops in between, and takes time. */
function axis(
  axes: Axes,
  name: string,
  [min, max]: readonly [number, number],
  random: GameRandom,
  pace: number,
): Control {
  const clamp = (value: number): number => Math.max(min, Math.min(max, value));
  const isStick = random.chance(0.4);
  const speed = isStick ? (max - min) / random.int(2, 12) : Infinity;
  const favourite = random.pick([min, max]);
  const anyValue = isStick ? () => random.range(min, max) : () => random.int(0, 2) ? min : max;
  const anyWhole = (): number => clamp(Math.round(random.range(min, max)));
  let value = clamp(0);
  let target = value;
  let ticksLeft = 0;
  return () => {
    if (--ticksLeft <= 0) {
      ticksLeft = duration(random, 2 * pace);
      target = random.pick([clamp(0), favourite, anyValue(), anyValue(), anyWhole()]);
    }
    value = Math.abs(target - value) <= speed ? target : value + Math.sign(target - value) * speed;
    axes.setValue(name, value);
  };
}

/** A sweep of the mouse speeds up and slows down, and a pause follows it. */
function aim(axes: Axes, name: string, most: number, random: GameRandom, pace: number): Control {
  let length = 0;
  let peak = 0;
  let tick = 0;
  return () => {
    if (++tick > length) {
      length = random.int(3, 20);
      peak = random.range(-most, most);
      tick = -duration(random, pace);
    }
    const done = tick / (length + 1);
    if (tick > 0) axes.addDelta(name, 4 * peak * done * (1 - done));
  };
}
