/** A small game, and helpers, that the store's tests share. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { actions, columns, Game, type GameBuilder, Schedules } from "../../mod.ts";
import { protocol } from "../../net/protocol/protocol.ts";
import {
  openStore,
  type Store,
  StoreError,
  type StoreErrorKind,
  type StoreOptions,
} from "./mod.ts";

export const Controls = actions("Controls", ["push", "turn", "look"]);
export const MINE = protocol("Mine", { actions: [Controls] });
export const Cart = columns("Cart", { x: "f64" });

export class Deposit {
  constructor(readonly amount: number, readonly note = "") {}
}

export class Chest {
  gold = 0;
  notes: string[] = [];
}

/** It has a codec, so only whole digests cover it. */
export class Vault {
  #gold = 0;

  add(amount: number): number {
    return this.#gold += amount;
  }
}

export interface Rules {
  /** What the chest gains for each coin of a deposit. */
  readonly rate?: number;
  /** What the vault gains for each. */
  readonly vaultRate?: number;
  readonly extra?: (game: GameBuilder) => void;
}

export function bootMine({ rate = 1, vaultRate = 1, extra }: Rules = {}): Game {
  function installMine(game: GameBuilder): void {
    const codec = {
      encode: (vault: Vault) => vault.add(0),
      decode(gold: number) {
        const vault = new Vault();
        vault.add(gold);
        return vault;
      },
    };
    game.register({ Deposit, Chest, Vault: { type: Vault, codec }, Cart });
    game.world.insert(new Chest());
    game.world.insert(new Vault());
    game.addSystem(Schedules.startup, (world) => void world.spawn([Cart]));
    game.addSystem(Schedules.fixedUpdate, function mine(world) {
      const chest = world.resource(Chest);
      for (const { amount, note } of world.events(Deposit)) {
        if (amount < 0) throw new Error("the chest is overdrawn");
        chest.gold += rate * amount;
        world.resource(Vault).add(vaultRate * amount);
        if (note) chest.notes.push(note);
      }
      const buttons = world.buttons(Controls, 1);
      const axes = world.axes(Controls, 1);
      world.query(Cart).each((_, cart) => {
        if (buttons.pressed("push")) cart.x += world.random.range(1, 2);
        cart.x += axes.value("turn") + axes.delta("look");
      });
    });
    extra?.(game);
  }
  return Game.boot({ features: [installMine] });
}

export function goldOf(game: Game): number {
  return game.world.resource(Chest).gold;
}

/** Runs frames of uneven lengths, with input and deposits, and commits after every third. */
export function play(game: Game, store: Store, frames: number): void {
  for (let frame = 1; frame <= frames; frame++) {
    const { tick } = game.world;
    game.world.input(Controls, 1).apply({
      held: tick % 10 < 5 ? ["push"] : [],
      values: { turn: tick % 7 === 0 ? 0 : 0.1 },
      deltas: { look: tick / 3 },
    });
    if (frame % 4 === 1) game.send(new Deposit(1));
    game.frame([0.017, 0.004, 0.031][frame % 3]);
    if (frame % 3 === 0) store.commit();
  }
}

/** A directory of stores, which closes and removes them at the end of a `using` block. */
export class Folder {
  readonly directory = Deno.realPathSync(Deno.makeTempDirSync());
  readonly path = `${this.directory}/world.db`;
  readonly #stores: Store[] = [];
  #copies = 0;

  async open(path = this.path, options: Partial<StoreOptions> = {}): Promise<Store> {
    const store = await openStore(path, { dropUnreplayable: false, saveSeconds: 60, ...options });
    this.#stores.push(store);
    return store;
  }

  /** Copies an open store's files, which is what a crash at this moment would leave. */
  crash(path = this.path): string {
    const copy = `${this.directory}/crash${++this.#copies}.db`;
    for (const suffix of ["", "-wal"]) Deno.copyFileSync(path + suffix, copy + suffix);
    return copy;
  }

  /** Opens the room "main" of such a copy. */
  async recover(rules: Rules = {}, options: Partial<StoreOptions> = {}) {
    const path = this.crash();
    const store = await this.open(path, options);
    const game = bootMine(rules);
    return { path, store, game, room: store.openRoom("main", game, MINE) };
  }

  /** Opens the room "main" of the store itself. */
  async start(rules: Rules = {}, options: Partial<StoreOptions> = {}) {
    const store = await this.open(this.path, options);
    const game = bootMine(rules);
    return { store, game, room: store.openRoom("main", game, MINE) };
  }

  [Symbol.dispose](): void {
    for (const store of this.#stores) store.close();
    Deno.removeSync(this.directory, { recursive: true });
  }
}

export async function assertStoreError(
  job: () => unknown,
  kind: StoreErrorKind,
  ...parts: string[]
): Promise<void> {
  try {
    await job();
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    assertEquals(error.kind, kind, error.message);
    for (const part of parts) assertStringIncludes(error.message, part);
    return;
  }
  throw new Error(`Expected a StoreError of the kind ${kind}`);
}
