/**
 * A **save** is a game's state as bytes, which a fresh process with the same features can open.
 *
 * @module
 */
import * as v from "valibot";
import { defaultsOf } from "../../ecs/registry/migration.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import type { Graph } from "../graph/graph.ts";
import type { StateOwners } from "../sections/section.ts";
import { captureState } from "../snapshot/capture.ts";
import { type GameState, SECTIONS } from "../snapshot/game_state.ts";
import { RootChecker } from "../snapshot/roots.ts";
import { decodeBody, encodeBody } from "./body.ts";
import { checkGraph } from "./check_graph.ts";
import { unwrapFile, wrapFile } from "./envelope.ts";
import { graphSchema, type KnownFields, knownFields, type Schema } from "./schemas.ts";

/** The form of a state in a file. It is a function so that a bundle which reads no save can drop it. */
export function stateSchema(): Schema<GameState> {
  const fields = Object.assign({}, ...SECTIONS.map((section) => section.schema()));
  return v.object({ ...fields, graph: graphSchema, knownFields }) as unknown as Schema<GameState>;
}

/** Writes the oldest format that can hold the state, so that older versions read all that they can. */
export function writeSave(state: GameState): Uint8Array<ArrayBuffer> {
  return wrapFile("save", encodeBody(state), saveFormatOf(state));
}

export function saveFormatOf(state: GameState): number {
  return Math.max(...SECTIONS.map((section) => section.formatOf?.(state) ?? 1));
}

export function readSave(bytes: Uint8Array | ArrayBuffer): GameState {
  const state = decodeBody(unwrapFile("save", bytes).body, stateSchema());
  checkState(state);
  return state;
}

/**
 * Checks that the parts of a state from a file agree, so that restoring it cannot fail half way or
 * leave a world that breaks the engine's own rules.
 */
export function checkState(state: GameState): void {
  checkGraph(state.graph);
  const roots = new RootChecker(state.graph);
  for (const section of SECTIONS) section.check?.(state, roots);
  roots.expectEnd();
}

/** A state with what a later version of the game will need, checked as its reader will check it. */
export function captureForFile(owners: StateOwners): GameState {
  const { state } = captureState(owners, true);
  checkState(state);
  return { ...state, knownFields: knownFieldsIn(owners.registry, state.graph) };
}

export function knownFieldsIn(registry: TypeRegistry, { shapes }: Graph): KnownFields {
  const names = new Set(shapes.filter(({ kind }) => kind === "instance").map(({ name }) => name));
  return [...names].map((name) => [name, Object.keys(defaultsOf(registry.classes.get(name)!))]);
}
