/**
 * A **recording** is how a game started and everything that its host then did to it, with digests to
 * check a replay by. Long lists are typed arrays of **rows**, each a fixed number of values.
 *
 * @module
 */
import * as v from "valibot";
import type { Graph } from "../graph/graph.ts";
import { decodeBody, encodeBody, expect } from "../save/body.ts";
import { checkGraph, classOfRoot, isIndex } from "../save/check_graph.ts";
import { checkState, saveFormatOf, stateSchema } from "../save/save.ts";
import { unwrapFile, wrapFile } from "../save/envelope.ts";
import {
  counting,
  doubles,
  finite,
  graphSchema,
  type KnownFields,
  knownFields,
  nonNegative,
  text,
  tick,
  whole,
} from "../save/schemas.ts";
import type { GameState } from "../snapshot/game_state.ts";

export const MAX_FRAMES = 5_000_000;
/** Counts input changes, sent events, digests and host acts together. */
export const MAX_ENTRIES = 1_500_000;
export const DIGEST_LENGTH = 16;
/** Stands for a digest that was not taken, as at the end of a frame that threw. */
export const NO_DIGEST: string = "0".repeat(DIGEST_LENGTH);
export const INPUT_ROW = 5;

/**
 * Something that the host did before a frame. Frames are counted from the start of the recording.
 */
export type HostAct =
  | readonly [frame: number, kind: "clock", paused: boolean, timeScale: number, freezeLeft: number]
  | readonly [frame: number, kind: "state", set: string, state: string]
  | readonly [frame: number, kind: "schedule", name: string];

/** One action of one seat. */
export type Channel = readonly [actions: string, seat: number, action: string];

export interface Recording {
  /** The revision of the simulation that computed the digests. */
  readonly revision: number;
  readonly fixedDelta: number;
  readonly maxStepsPerFrame: number;
  readonly start:
    | { readonly from: "seed"; readonly seed: number | string }
    | { readonly from: "snapshot"; readonly state: GameState };
  /** Rows of a delta, and how many frames in a row had it. */
  readonly frames: Float64Array;
  readonly acts: readonly HostAct[];
  readonly channels: readonly Channel[];
  /** Rows of tick, channel, flags, value and delta, for input that changed. */
  readonly input: Float64Array;
  /** Its roots are the sent events. */
  readonly sent: Graph;
  readonly sentTicks: Float64Array;
  readonly knownFields: KnownFields;
  /** The digests of the starting state, of the ends of some steps, and of the final state. */
  readonly digests: string;
  readonly digestTicks: Float64Array;
  /** Only in a recording from `explore`, which has no digests. */
  readonly failure?: {
    /** The names of the game's own types, by which to tell it from another game. */
    readonly typeNames: readonly string[];
    /** For a desync, the tick at which to save and load. */
    readonly saveAt: number | null;
  };
}

export function hostActSchema(): v.GenericSchema<unknown, HostAct> {
  return v.union([
    v.strictTuple([tick, v.literal("clock"), v.boolean(), nonNegative, nonNegative]),
    v.strictTuple([tick, v.literal("state"), text, text]),
    v.strictTuple([tick, v.literal("schedule"), text]),
  ]);
}

/** The form of a recording in a file of some format. */
function recordingSchema(version: number): v.GenericSchema<unknown, Recording> {
  const format1 = v.object({
    fixedDelta: finite,
    maxStepsPerFrame: whole,
    start: v.variant("from", [
      v.object({ from: v.literal("seed"), seed: v.union([text, finite]) }),
      v.object({ from: v.literal("snapshot"), state: stateSchema() }),
    ]),
    frames: doubles,
    acts: v.array(hostActSchema()),
    channels: v.array(v.strictTuple([text, whole, text])),
    input: doubles,
    sent: graphSchema,
    sentTicks: doubles,
    knownFields,
    digests: text,
    digestTicks: doubles,
  });

  if (version >= 4) {
    const failure = v.object({ typeNames: v.array(text), saveAt: v.nullable(tick) });
    return v.object({ ...format1.entries, revision: counting, failure });
  }
  if (version >= 2) return v.object({ ...format1.entries, revision: counting });
  // Format 1 has no revision, and only revision 1 wrote it.
  return v.pipe(format1, v.transform((recording) => ({ ...recording, revision: 1 })));
}

export function writeRecording(recording: Recording): Uint8Array<ArrayBuffer> {
  checkRecording(recording);
  const { start } = recording;
  const hasNewerState = start.from === "snapshot" && saveFormatOf(start.state) > 1;
  const version = recording.failure ? 4 : hasNewerState ? 3 : 2;
  return wrapFile("recording", encodeBody(recording), version);
}

export function readRecording(bytes: Uint8Array | ArrayBuffer): Recording {
  const { version, body } = unwrapFile("recording", bytes);
  const recording = decodeBody(body, recordingSchema(version));
  checkRecording(recording);
  if (recording.start.from === "snapshot") checkState(recording.start.state);
  return recording;
}

function checkRecording(
  { frames, acts, channels, input, sent, sentTicks, digests, digestTicks }: Recording,
): void {
  let frameCount = 0;
  for (let at = 0; at < frames.length; at += 2) {
    expect(
      frames[at] >= 0 && frames[at] < Infinity && isIndex(frames[at + 1], Infinity, 1),
      "a frame has no length",
    );
    frameCount += frames[at + 1];
  }
  if (frameCount > MAX_FRAMES) throw new RangeError(`it has more than ${MAX_FRAMES} frames`);
  expect(
    acts.every(([frame], index) => frame <= frameCount && frame >= (acts[index - 1]?.[0] ?? 0)),
    "the host's acts are out of order",
  );
  for (let at = 0; at < input.length; at += INPUT_ROW) {
    expect(
      isIndex(input[at + 1], channels.length) && isIndex(input[at + 2], 4) &&
        Number.isFinite(input[at + 3]) &&
        Number.isFinite(input[at + 4]),
      "some input has no action or no value",
    );
  }
  checkGraph(sent);
  expect(
    sent.starts[1] === sentTicks.length &&
      sentTicks.every((_, root) => classOfRoot(sent, root) !== undefined),
    "a sent event has no class or no tick",
  );
  expect(
    digestTicks.length >= 2 && digests.length === DIGEST_LENGTH * digestTicks.length &&
      !/[^0-9a-f]/.test(digests),
    "its digests do not match their ticks",
  );
  expect(
    ascends(input, INPUT_ROW) && ascends(sentTicks, 1) && ascends(digestTicks, 1),
    "its ticks are out of order",
  );
}

function ascends(rows: Float64Array, width: number): boolean {
  return rows.every((tick, at) =>
    at % width !== 0 || isIndex(tick, Infinity, at === 0 ? 0 : rows[at - width])
  );
}
