import type { Actions, World } from "@basalt/core";
import type { Binding, Link } from "./bind.ts";
import { PRESS_THRESHOLD, type SourceSink } from "./sources.ts";

/** One action of one seat, with its sources from all bindings. */
interface Channel {
  readonly actions: Actions;
  readonly seat: number;
  readonly kind: Link["kind"];
  readonly action: string;
  readonly feeds: (Link & { readonly gamepad: number | undefined })[];
}

/** Tracks the level of each source, and combines the levels into the game's actions. */
export class Mixer implements SourceSink {
  readonly #world: World;
  readonly #channels: Channel[];
  /** The non-zero levels, keyed by source and then by device. */
  readonly #levels = new Map<string, Map<number, number>>();
  #isBlocked = false;
  /** Set whenever a control presses or moves an action. Whoever reads it clears it. */
  wasUsed = false;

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
    return this.#channelsUsing(source).length > 0;
  }

  /** While it is blocked, the game sees every action as released. */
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
    for (const channel of this.#channelsUsing(source)) this.#write(channel, "as a press");
  }

  /** Like `setLevel`, for a source that was already held. It does not count as a new press. */
  setHeldLevel(source: string, value: number, device = 0): void {
    if (!this.#store(source, value, device)) return;
    for (const channel of this.#channelsUsing(source)) this.#write(channel, "as held");
  }

  addMotion(source: string, amount: number): void {
    if (this.#isBlocked) return;
    for (const { actions, seat, action, feeds } of this.#channelsUsing(source)) {
      for (const feed of feeds) {
        if (feed.source === source) {
          this.wasUsed ||= amount !== 0;
          this.#world.axes(actions, seat).addDelta(action, amount * feed.weight);
        }
      }
    }
  }

  /**
   * Converts levels that are bound to deltas, such as a look stick, into `dt` seconds of motion.
   */
  advance(dt: number): void {
    for (const channel of this.#channels) {
      const rate = channel.kind === "deltas" ? this.#sumOf(channel) : 0;
      if (rate !== 0) {
        this.wasUsed = true;
        this.#world.axes(channel.actions, channel.seat).addDelta(channel.action, rate * dt);
      }
    }
  }

  /** Releases the sources that `which` selects, by default all. */
  release(which: (source: string) => boolean = () => true): void {
    for (const [source, devices] of this.#levels) {
      if (which(source)) { for (const device of devices.keys()) this.setLevel(source, 0, device); }
    }
  }

  /** Writes every action again, as after a load or a restart. A held button is not a new press. */
  rewrite(): void {
    for (const channel of this.#channels) this.#write(channel, "as held");
  }

  /** Stores a level, and returns whether it changed. */
  #store(source: string, value: number, device: number): boolean {
    if ((this.#levels.get(source)?.get(device) ?? 0) === value) return false;
    const devices = this.#levels.get(source) ?? new Map<number, number>();
    if (value === 0) devices.delete(device);
    else devices.set(device, value);
    this.#levels.set(source, devices);
    return true;
  }

  #channelsUsing(source: string): Channel[] {
    return this.#channels.filter(({ feeds }) => feeds.some((feed) => feed.source === source));
  }

  #write(channel: Channel, how: "as a press" | "as held"): void {
    const { actions, seat, kind, action, feeds } = channel;
    this.wasUsed ||= feeds.some((feed) => this.#levelOf(feed) !== 0);
    if (kind === "buttons") {
      const isDown = feeds.some((feed) => this.#levelOf(feed) >= PRESS_THRESHOLD);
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

  /** If several devices report a source, the level with the largest magnitude is used. */
  #levelOf({ source, gamepad }: Channel["feeds"][number]): number {
    if (this.#isBlocked) return 0;
    let level = 0;
    for (const [device, value] of this.#levels.get(source) ?? []) {
      if ((gamepad ?? device) === device && Math.abs(value) > Math.abs(level)) level = value;
    }
    return level;
  }
}
