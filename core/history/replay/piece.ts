/**
 * A **piece** is what a recorder has recorded since it last handed one over. A state and the pieces
 * that follow it, in order and with none missing, can be played one at a time or joined into a
 * recording.
 *
 * @module
 */
import type { Class } from "../../ecs/component/component.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import type { StepHooks } from "../../loop/step_hooks.ts";
import { buildGraph } from "../graph/build_graph.ts";
import { captureGraph } from "../graph/capture_graph.ts";
import type { Graph } from "../graph/graph.ts";
import { knownFieldsIn } from "../save/save.ts";
import type { KnownFields } from "../save/schemas.ts";
import { ClassResolver } from "../snapshot/class_resolver.ts";
import { HostPlayer } from "./host_player.ts";
import type { RecordedGame } from "./recorded_game.ts";
import { type Channel, type HostAct, INPUT_ROW, type Recording } from "./recording.ts";
import { SIMULATION_REVISION } from "./revision.ts";

export type TickDigest = readonly [tick: number, digest: string];

/** Its lists have the form that they have in a `Recording`. */
export interface Piece {
  readonly frames: Float64Array;
  /** Their frames are counted from the start of the piece. */
  readonly acts: readonly HostAct[];
  /** The channels that no earlier piece has. They are numbered on from those. */
  readonly newChannels: readonly Channel[];
  readonly input: Float64Array;
  /** The sent events that its steps latched, if there were any. */
  readonly sent:
    | { readonly graph: Graph; readonly ticks: Float64Array; readonly knownFields: KnownFields }
    | undefined;
  /** The recorder's own digests. The first piece begins with that of the starting state. */
  readonly digests: readonly TickDigest[];
}

export function captureSent(registry: TypeRegistry, events: readonly unknown[]): Graph {
  return captureGraph(events, {
    registry,
    thorough: true,
    nameRoot: (index) => [
      registry.nameOf((events[index] as object).constructor as Class),
      " (a sent event)",
    ],
  });
}

export function countFrames({ frames }: Piece): number {
  let count = 0;
  for (let row = 0; row < frames.length; row += 2) count += frames[row + 1];
  return count;
}

/** How much a piece counts towards a recording's `MAX_ENTRIES`. */
export function countEntries({ acts, input, sent, digests }: Piece): number {
  return acts.length + input.length / INPUT_ROW + (sent?.ticks.length ?? 0) + digests.length;
}

/** Joins a recorder's pieces, from its first. `end` is the digest of the state after the last. */
export function joinPieces(
  game: RecordedGame,
  start: Recording["start"],
  pieces: readonly Piece[],
  end: TickDigest,
): Recording {
  const { registry, loop: { clock, states } } = game;
  const acts: HostAct[] = [];
  let firstFrame = 0;
  for (const piece of pieces) {
    for (const [frame, ...act] of piece.acts) acts.push([firstFrame + frame, ...act]);
    firstFrame += countFrames(piece);
  }
  const sentParts = pieces.flatMap(({ sent }) => sent ?? []);
  const events = sentParts.flatMap(({ graph, knownFields }) =>
    buildGraph(graph, new ClassResolver({ registry, states }, knownFields))
  );
  const sent = captureSent(registry, events);
  const digests = [...pieces.flatMap((piece) => piece.digests), end];
  return {
    revision: SIMULATION_REVISION,
    fixedDelta: clock.fixedDelta,
    maxStepsPerFrame: clock.maxStepsPerFrame,
    start,
    frames: concatenate(pieces.map(({ frames }) => frames)),
    acts,
    channels: pieces.flatMap(({ newChannels }) => newChannels),
    input: concatenate(pieces.map(({ input }) => input)),
    sent,
    sentTicks: concatenate(sentParts.map(({ ticks }) => ticks)),
    knownFields: knownFieldsIn(registry, sent),
    digests: digests.map(([, digest]) => digest).join(""),
    digestTicks: Float64Array.from(digests, ([tick]) => tick),
  };
}

/** Plays a recorder's pieces in a game that is at their start. It compares no digests. */
export class PiecePlayer {
  readonly #game: RecordedGame;
  readonly #channels: Channel[] = [];

  constructor(game: RecordedGame) {
    this.#game = game;
  }

  /** Plays the next piece, without calling the game's watchers. */
  play({ frames, acts, newChannels, input, sent }: Piece): void {
    const { loop } = this.#game;
    for (const channel of newChannels) this.#channels.push(channel);
    const player = new HostPlayer(this.#game, {
      fixedDelta: loop.clock.fixedDelta,
      maxStepsPerFrame: loop.clock.maxStepsPerFrame,
      acts,
      channels: this.#channels,
      input,
      sent: sent?.graph,
      sentTicks: sent?.ticks ?? new Float64Array(0),
      knownFields: sent?.knownFields ?? [],
    });
    const hooks: StepHooks = { beforeLatch: () => player.feedTick() };
    loop.hooks.add("replay", hooks);
    try {
      let played = 0;
      for (let row = 0; row < frames.length; row += 2) {
        for (let left = frames[row + 1]; left > 0; left--) {
          player.actBefore(played++);
          loop.runFrame(frames[row]);
        }
      }
      player.actBefore(played);
    } finally {
      loop.hooks.remove(hooks);
    }
  }
}

function concatenate(arrays: readonly Float64Array[]): Float64Array {
  const all = new Float64Array(arrays.reduce((length, array) => length + array.length, 0));
  let offset = 0;
  for (const array of arrays) {
    all.set(array, offset);
    offset += array.length;
  }
  return all;
}
