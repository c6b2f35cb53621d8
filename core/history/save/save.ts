/**
 * A **save** is a game's state as bytes, which a fresh process with the same features can open.
 *
 * @module
 */
import type { Graph } from "../graph/graph.ts";
import { defaultsOf } from "../../ecs/registry/migration.ts";
import { captureState } from "../snapshot/capture.ts";
import type { GameState, KnownFields } from "../snapshot/game_state.ts";
import type { Runtime } from "../../game/runtime.ts";
import { decodeBody, encodeBody } from "./body.ts";
import { checkState } from "./check_state.ts";
import { seal, unseal } from "./envelope.ts";
import { stateSchema } from "./schemas.ts";

export function writeSave(runtime: Runtime): Uint8Array<ArrayBuffer> {
  return seal("save", encodeBody(captureForFile(runtime)));
}

export function readSave(bytes: Uint8Array | ArrayBuffer): GameState {
  const state = decodeBody(unseal("save", bytes).body, stateSchema);
  checkState(state);
  return state;
}

/** A state with what a later version of the game will need, checked as its reader will check it. */
export function captureForFile(runtime: Runtime): GameState {
  const { state } = captureState(runtime, true);
  checkState(state);
  return { ...state, knownFields: knownFieldsIn(runtime, state.graph) };
}

export function knownFieldsIn({ registry }: Runtime, { shapes }: Graph): KnownFields {
  const names = new Set(shapes.filter(({ kind }) => kind === "instance").map(({ name }) => name));
  return [...names].map((name) => [name, Object.keys(defaultsOf(registry.classes.get(name)!))]);
}
