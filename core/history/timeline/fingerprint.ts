/**
 * A **fingerprint** is a quick digest, which the timeline takes around each frame of a small game to
 * notice writes between its steps.
 *
 * @module
 */
import { GraphHasher } from "../graph/hash_graph.ts";
import { Hasher } from "../graph/hasher.ts";
import { indexRoots } from "../snapshot/game_state.ts";
import { type Snapshot, StateSnapshot } from "../snapshot/snapshot.ts";

/** The most values that a fingerprint may cover. One in a column counts for much less. */
const MAX_VALUES = 400;
const COLUMN_VALUES_PER_VALUE = 8;

export function isCheapToFingerprint(snapshot: Snapshot): boolean {
  const { graph, components } = StateSnapshot.open("keep history", snapshot).state;
  let count = graph.starts[graph.levels[1]];
  for (const { fields } of components) {
    for (const { values } of fields) count += values.length / COLUMN_VALUES_PER_VALUE;
  }
  return count <= MAX_VALUES;
}

/** Hashes the resources that have a codec, which a fingerprint leaves out. */
export function digestOfCodecs(snapshot: Snapshot): string {
  const { state } = StateSnapshot.open("keep history", snapshot);
  const { graph, resources } = state;
  const firstRoot = indexRoots(state).resources;
  const hasher = new Hasher();
  const objects = new GraphHasher(graph);
  for (const { kind, name } of graph.shapes) {
    const index = kind === "codec" ? resources.indexOf(name) : -1;
    if (index >= 0) objects.addRoot(hasher, firstRoot + index);
  }
  return hasher.finish().hex();
}
