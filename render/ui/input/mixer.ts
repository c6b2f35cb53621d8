import type { Actions, World } from "@basalt/core";
import type { Binding, Link } from "./bind.ts";
import { PRESSED_FROM, type SourceSink } from "./sources.ts";

/** One seat's action, with all that feeds it, from whichever binding. */
interface Channel {
  readonly actions: Actions;
  readonly seat: number;
  readonly kind: Link["kind"];
  readonly action: string;
  readonly feeds: (Link & { readonly gamepad: number | undefined })[];
}

/** Keeps what each source is at, and writes the actions that they add up to. */
export class Mixer implements SourceSink {
  readonly #world: World;
  readonly #channels: Channel[];
  /** The sources that are not at rest: their value on each device. */
  readonly #levels = new Map<string, Map<number, number>>();
  #isBlocked = false;

  constructor(world: World, bindings: readonly Binding[]) {
    const channels = new Map<string, Channel>();
    for (const { actions, seat, links, gamepad } of bindings) {
      for (const link of links) {
        const { kind, action } = link;
        const key = JSON.stringify([actions.name, seat, kind, action]);
        if (!channels.has(key)) channels.set(key, { actions, seat, kind, action, feeds: [] });
        channels.get(key)!.feeds.push({
          ...link,
          gamepad: link.source.startsWith("Pad") ? gamepad : undefined,
        });
      }
    }
    this.#world = world;
    this.#channels = [...channels.values()];
  }

  uses(source: string): boolean {
    return this.#fedBy(source).length > 0;
  }

  /** While it is blocked, the game sees every action at rest. */
  get isBlocked(): boolean {
    return this.#isBlocked;
  }

  set isBlocked(isBlocked: boolean) {
    if (this.#isBlocked === isBlocked) return;
    this.#isBlocked = isBlocked;
    this.rewrite();
  }

  setLevel(source: string, value: number, device = 0): void {
    if (!this.#store(source, value, device)) return;
    for (const channel of this.#fedBy(source)) this.#write(channel, "as a press");
  }

  /** As `setLevel`, for a source that got there while nobody was listening. It is not a press. */
  setHeldLevel(source: string, value: number, device = 0): void {
    if (!this.#store(source, value, device)) return;
    for (const channel of this.#fedBy(source)) this.#write(channel, "as held");
  }

  addMotion(source: string, amount: number): void {
    if (this.#isBlocked) return;
    for (const { actions, seat, action, feeds } of this.#fedBy(source)) {
      for (const feed of feeds) {
        if (feed.source === source) {
          this.#world.axes(actions, seat).addDelta(action, amount * feed.weight);
        }
      }
    }
  }

  /** Turns the levels that feed delta axes, such as a stick that looks around, into `dt` seconds of motion. */
  advance(dt: number): void {
    for (const channel of this.#channels) {
      const rate = channel.kind === "deltas" ? this.#sumOf(channel) : 0;
      if (rate !== 0) {
        this.#world.axes(channel.actions, channel.seat).addDelta(channel.action, rate * dt);
      }
    }
  }

  /** Puts at rest the sources that `which` picks, by default all. */
  release(which: (source: string) => boolean = () => true): void {
    for (const [source, devices] of this.#levels) {
      if (which(source)) { for (const device of devices.keys()) this.setLevel(source, 0, device); }
    }
  }

  /** Writes every action, as after a load or a restart. A button that is down is not pressed again. */
  rewrite(): void {
    for (const channel of this.#channels) this.#write(channel, "as held");
  }

  /** Says whether the level changed. */
  #store(source: string, value: number, device: number): boolean {
    if ((this.#levels.get(source)?.get(device) ?? 0) === value) return false;
    const devices = this.#levels.get(source) ?? new Map<number, number>();
    if (value === 0) devices.delete(device);
    else devices.set(device, value);
    this.#levels.set(source, devices);
    return true;
  }

  #fedBy(source: string): Channel[] {
    return this.#channels.filter(({ feeds }) => feeds.some((feed) => feed.source === source));
  }

  #write(channel: Channel, how: "as a press" | "as held"): void {
    const { actions, seat, kind, action, feeds } = channel;
    if (kind === "buttons") {
      const isDown = feeds.some((feed) => this.#levelOf(feed) >= PRESSED_FROM);
      if (isDown && how === "as held") this.#hold(channel);
      else this.#world.buttons(actions, seat).setPressed(action, isDown);
    } else if (kind === "axes") {
      this.#world.axes(actions, seat).setValue(
        action,
        Math.max(-1, Math.min(1, this.#sumOf(channel))),
      );
    }
  }

  #hold({ actions, seat, action }: Channel): void {
    const input = this.#world.input(actions, seat);
    const pending = input.pending();
    input.apply({ ...pending, held: [...pending.held ?? [], action] });
  }

  #sumOf({ feeds }: Channel): number {
    return feeds.reduce((sum, feed) => sum + feed.weight * this.#levelOf(feed), 0);
  }

  /** Of several devices, the one that is pushed furthest counts. */
  #levelOf({ source, gamepad }: Channel["feeds"][number]): number {
    if (this.#isBlocked) return 0;
    let level = 0;
    for (const [device, value] of this.#levels.get(source) ?? []) {
      if ((gamepad ?? device) === device && Math.abs(value) > Math.abs(level)) level = value;
    }
    return level;
  }
}
