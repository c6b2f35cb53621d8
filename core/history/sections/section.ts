/**
 * A game's **state** is all that a snapshot holds, as data that refers to types only by name. It is
 * made of **sections**, one for each owner of state. Snapshots, saves, restores, the digest and `diff`
 * all go through `StateSection`, so new state is one new file, and one entry in `game_state.ts`.
 *
 * Class instances are not in the sections themselves. A section lists them as **roots** of the state's
 * one object graph, and gets them back in the same order.
 *
 * @module
 */
import type { Store } from "../../ecs/component/store.ts";
import type { Class } from "../../ecs/component/component.ts";
import type { Ecs } from "../../ecs/ecs.ts";
import type { LoopParts } from "../../loop/game_loop.ts";
import type { GameRandom } from "../../math/game_random.ts";
import type { Graph } from "../graph/graph.ts";
import type { Hasher } from "../graph/hasher.ts";
import type { Schema } from "../save/schemas.ts";
import type { ClassResolver } from "../snapshot/class_resolver.ts";
import type { RootChecker, RootReader, RootWriter } from "../snapshot/roots.ts";

/** Everything in a world that holds state, or that is needed to read it. */
export interface StateOwners extends Ecs, LoopParts {
  readonly random: GameRandom;
  /** The registered resources as they were at boot. */
  readonly bootResources: Map<Class, Graph>;
}

export type Owners<Names extends keyof StateOwners> = Pick<StateOwners, Names>;

/**
 * `Own` is the section's part of the state, `Uses` names the owners that it works on, and `Reads` is
 * what it needs of other sections' parts.
 */
export interface StateSection<Own, Uses extends keyof StateOwners, Reads = unknown> {
  /** The schema of each of its fields in a file. A field that older saves lack must be optional. */
  schema(): { readonly [Field in keyof Own]-?: Schema<Own[Field]> };
  /** Copies its state. */
  capture(owners: Owners<Uses>, context: CaptureContext): Own;
  /** Throws if a file's values, which already match the schema, could not have come from a game. */
  check?(state: Own & Reads, roots: RootChecker): void;
  /**
   * Throws if the state is incompatible with this game, and changes nothing. The function that it
   * returns writes the state into the game, and must not fail.
   */
  prepareRestore(owners: Owners<Uses>, state: Own & Reads, context: RestoreContext): () => void;
  /** Adds what the digest and `diff` cover of it, besides entities and objects. */
  listFacts?(state: Own & Reads, facts: Fact[]): void;
  /** Hashes what is too large for `listFacts`. A section with this needs `listEntityFacts` too. */
  addToDigest?(state: Own & Reads, hasher: Hasher): void;
  /** Gives `diff` what `addToDigest` covers, as the value of a component on the entity in a row. */
  listEntityFacts?(
    state: Own & Reads,
    add: (row: number, component: string, value: unknown) => void,
  ): void;
  /** The oldest save format that can hold its part of this state. By default 1. */
  formatOf?(state: Own): number;
}

export interface CaptureContext {
  readonly roots: RootWriter;
  /** The store of each captured component, filled in by the components section. */
  readonly stores: Store[];
}

export interface RestoreContext {
  readonly roots: RootReader;
  readonly resolver: ClassResolver;
  /** The stores that the components were captured from, if that was in this process. */
  readonly capturedStores: readonly Store[];
  /** The store that each saved component goes to, filled in by the components section. */
  readonly stores: Store[];
  /** Jobs that run game code, and so must wait until every section is written. */
  readonly afterwards: (() => void)[];
}

/** A few plain values that belong to the simulation. */
export interface Fact {
  /** What it is about. It is hashed, so it must never change. */
  readonly key: string;
  /**
   * A readable form of the key, for when that includes a function's name, which a minifier may
   * change.
   */
  readonly label?: string;
  readonly value: readonly (number | string | null)[];
}

/** Orders by name, the same in every locale. */
export function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return a.name < b.name ? -1 : a.name > b.name ? 1 : 0;
}
