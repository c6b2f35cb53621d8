/**
 * The **history** layer copies a game's state and puts it back: snapshots, digests, saves and replays.
 *
 * A **run** is one game's life from its boot, or from its last restore or load. A **rewind** goes
 * back to an earlier moment of the same run, so recorders and connections continue. A **restore**
 * replaces the state with any other, and starts a new run.
 *
 * @module
 */
import { messageOf } from "../errors/checks.ts";
import { runAll } from "../errors/run_all.ts";
import type { World } from "../game/world.ts";
import type { HookList } from "../loop/step_hooks.ts";
import { captureForFile } from "./save/save.ts";
import type { StateOwners } from "./sections/section.ts";
import { Ancestry } from "./snapshot/ancestry.ts";
import { type Capture, captureState } from "./snapshot/capture.ts";
import type { GameState } from "./snapshot/game_state.ts";
import { dropOrphanedPresentation } from "./snapshot/presentation.ts";
import { quickDigestOf } from "./snapshot/quick_digest.ts";
import { watchRerunSpawns } from "./snapshot/rerun_spawns.ts";
import { prepareSections } from "./snapshot/restore.ts";
import { type Snapshot, StateSnapshot } from "./snapshot/snapshot.ts";

/** A feature's functions that rebuild what it derives from the state. */
export interface RebuildHooks {
  readonly onRestore: (world: World) => void;
  readonly onRewind: (world: World) => void;
}

/**
 * Its `cause` is what an `onRestore` hook threw.
 *
 * @internal
 */
export class RestoreHookError extends Error {}

export class GameHistory {
  readonly rebuildHooks: RebuildHooks[] = [];
  /** Counts the times that the game was rewound, restored or ended. */
  jumps = 0;
  /** Whether features are rebuilding what they derive from a restored state. */
  isRebuilding = false;
  readonly #world: World;
  readonly #owners: StateOwners;
  readonly #hooks: HookList;
  readonly #ancestry = new Ancestry();
  /**
   * Shared by states that come from one boot or load. In those, equal handles mean the same entity.
   */
  #lineage: object = {};

  constructor(world: World, owners: StateOwners, hooks: HookList) {
    this.#world = world;
    this.#owners = owners;
    this.#hooks = hooks;
  }

  get isAsBooted(): boolean {
    return this.#owners.clock.frame === 0 && this.jumps === 0;
  }

  /** Copies the state. Call it only while no structural change is waiting. */
  capture(): Snapshot {
    const { state, stores } = captureState(this.#owners);
    return new StateSnapshot({ state, stores, lineage: this.#lineage });
  }

  /** Copies the state between frames, as a snapshot that the game can be rewound to. */
  snapshot(): Snapshot {
    const snapshot = this.capture();
    this.#ancestry.add(snapshot);
    for (const hooks of this.#hooks.all) hooks.afterSnapshot?.(snapshot);
    return snapshot;
  }

  /** Hashes most of the state, much faster than a capture and its digest. */
  quickDigest(): string {
    return quickDigestOf(this.#owners);
  }

  captureForFile(): GameState {
    return captureForFile(this.#owners);
  }

  /**
   * Each `prepare` method either throws without changing the game, or returns a function that does
   * the work.
   */
  prepareLoad(state: GameState): () => void {
    return this.#prepareNewRun({ state, stores: [] }, {});
  }

  prepareRestore(snapshot: Snapshot): () => void {
    const capture = StateSnapshot.open("restore", snapshot);
    return this.#prepareNewRun(capture, capture.lineage, snapshot);
  }

  prepareRewind(snapshot: Snapshot): () => void {
    const capture = StateSnapshot.open("rewind", snapshot);
    if (!this.#ancestry.has(snapshot) || snapshot.tick > this.#owners.clock.tick) {
      throw new Error(
        "the snapshot is not from this game's past: it is another game's, or from before a restore, " +
          "a load or a restart, or a rewind has undone it. Use game.restore",
      );
    }
    this.checkRewind();
    const write = prepareSections(this.#owners, capture);
    return () => {
      for (const hooks of this.#hooks.all) hooks.beforeRewind?.(snapshot);
      this.jumps++;
      this.#ancestry.dropAfter(snapshot);
      dropOrphanedPresentation(this.#owners, capture.state, true);
      this.#rebuild("onRewind", write());
    };
  }

  /** Throws if the game may not go back in time. */
  checkRewind(): void {
    for (const hooks of this.#hooks.all) hooks.checkRewind?.();
  }

  /** Restores any moment of this run, as a rewind does, but tells no step hook. */
  visit(snapshot: Snapshot): void {
    const capture = StateSnapshot.open("seek", snapshot);
    const write = prepareSections(this.#owners, capture);
    dropOrphanedPresentation(this.#owners, capture.state, true);
    this.#rebuild("onRewind", write());
  }

  /** Returns a function that despawns the copies of transient entities that a rerun has made. */
  watchRerunSpawns(): () => void {
    return watchRerunSpawns(this.#owners);
  }

  /** Call it when a new future starts at a tick, so that the game cannot be rewound to the old one. */
  dropSnapshotsAfter(tick: number): void {
    this.#ancestry.dropAfterTick(tick);
  }

  /** Call it before the game is disposed. */
  endRun(): void {
    for (const hooks of this.#hooks.all) hooks.beforeEnd?.();
    this.jumps++;
    this.#ancestry.clear();
  }

  #prepareNewRun(capture: Capture, lineage: object, snapshot?: Snapshot): () => void {
    const write = prepareSections(this.#owners, capture);
    return () => {
      this.endRun();
      if (snapshot) this.#ancestry.add(snapshot);
      dropOrphanedPresentation(this.#owners, capture.state, lineage === this.#lineage);
      this.#lineage = lineage;
      this.#rebuild("onRestore", write());
    };
  }

  /** Game code runs only here, after the world is fully restored. */
  #rebuild(kind: keyof RebuildHooks, jobs: readonly (() => void)[]): void {
    this.isRebuilding = true;
    try {
      runAll([...jobs, ...this.rebuildHooks.map((hooks) => () => this.#runHook(hooks[kind]))]);
    } finally {
      this.isRebuilding = false;
    }
  }

  #runHook(hook: (world: World) => void): void {
    try {
      // A watcher may have called the restore, but the hook's questions are still the host's.
      this.#owners.tracking.askAs(undefined, () => hook(this.#world));
    } catch (cause) {
      const message = `The game was restored, but an onRestore hook failed: ${messageOf(cause)}`;
      throw new RestoreHookError(message, { cause });
    }
  }
}
