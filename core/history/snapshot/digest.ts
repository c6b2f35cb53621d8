import { GraphHasher } from "../graph/hash_graph.ts";
import { Hasher } from "../graph/hasher.ts";
import { listFacts, readableEvents } from "./facts.ts";
import { type GameState, indexRoots, SECTIONS } from "./game_state.ts";
import { countRows } from "./spans.ts";
import { byName } from "../sections/section.ts";

/**
 * Hashes the simulation's part of a state to 16 hex digits. Recordings store the result, so the
 * algorithm must never change.
 */
export function digestOf(state: GameState): string {
  const hasher = new Hasher();
  const objects = new GraphHasher(state.graph);
  const starts = indexRoots(state);
  for (const table of [state.slots, state.parents, state.owners, state.timers]) hasher.array(table);

  hasher.word(state.components.length);
  state.components.forEach(({ name, isClass, spans, fields }, index) => {
    hasher.text(name).array(spans).word(fields.length);
    for (const field of fields) hasher.text(field.name).array(field.values);
    const first = starts.components[index];
    const end = isClass ? first + countRows(spans) : first;
    for (let root = first; root < end; root++) objects.addRoot(hasher, root);
  });

  // By name, since the order of features decides the order of insertion.
  const resources = state.resources.map((name, index) => ({
    name,
    root: starts.resources + index,
  }));
  hasher.word(resources.length);
  for (const { root } of resources.sort(byName)) objects.addRoot(hasher, root);

  const events = readableEvents(state);
  hasher.word(events.length);
  for (const { firstRoot, ticks } of events) {
    hasher.word(ticks.length);
    ticks.forEach((tick, index) => objects.addRoot(hasher.number(tick), firstRoot + index));
  }

  for (const { key, value } of listFacts(state)) {
    hasher.text(key);
    for (const part of value) {
      if (typeof part === "number") hasher.number(part);
      else hasher.text(part ?? "");
    }
  }
  for (const section of SECTIONS) section.addToDigest?.(state, hasher);
  return hasher.finish().hex();
}
