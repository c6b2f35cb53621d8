/**
 * Tells a game from another by the names of its types, for a recording that has no digests. Unlike
 * a digest, most of those names outlast the fix of a bug.
 *
 * @module
 */
import type { Ecs } from "../../ecs/ecs.ts";
import { show } from "../../errors/checks.ts";
import type { RecordedGame } from "./recorded_game.ts";

const MAX_LISTED = 5;

export type NamedGame = Pick<Ecs, "registry" | "stores"> & Pick<RecordedGame, "loop">;

/**
 * The names of a game's own types and sets of states. A component that is not registered may be the
 * engine's, such as `Transform`, so those count only in a game that has nothing else. `empty` is a
 * game with no features.
 */
export function ownTypeNames(game: NamedGame, empty: NamedGame): string[] {
  const { registry } = game;
  const common = new Set([...typesOf(empty)].map((type) => empty.registry.nameOf(type)));
  const types = [...typesOf(game)].filter((type) =>
    !registry.isTransient(type) && !registry.isOfPackage(type) && !common.has(registry.nameOf(type))
  );
  const registered = types.filter((type) => registry.byType.has(type));
  const names = (registered.length > 0 ? registered : types).map((type) => registry.nameOf(type));
  return [...new Set([...names, ...stateSetNames(game)])].sort();
}

/** Throws if the game lacks more than half of the types of the one that was recorded. */
export function checkSameGame(game: NamedGame, typeNames: readonly string[]): void {
  const names = new Set(stateSetNames(game));
  for (const type of typesOf(game)) names.add(game.registry.nameOf(type));
  const missing = typeNames.filter((name) => !names.has(name));
  if (2 * missing.length <= typeNames.length) return;
  const listed = missing.slice(0, MAX_LISTED).map((name) => show(name)).join(", ");
  throw new Error(
    `it is a recording of another game. This one lacks ${missing.length} of that game's ` +
      `${typeNames.length} types, such as ${listed}. With { check: false } it plays anyway`,
  );
}

function typesOf({ registry, stores }: NamedGame): Set<{ readonly name: string }> {
  return new Set([...registry.byType.values(), ...stores.all].map(({ type }) => type));
}

function stateSetNames({ loop }: NamedGame): string[] {
  return [...loop.states.slots.values()].map(({ current }) => current.setName);
}
