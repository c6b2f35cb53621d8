import type { Feature, GameBuilder } from "./game_builder.ts";

/** A feature that does nothing when a game lists it again, so that others may depend on it. */
export function oncePerGame(install: Feature): Feature {
  // Each boot and each restart has a builder of its own.
  const installed = new WeakSet<GameBuilder>();
  return (game) => {
    if (installed.has(game)) return;
    installed.add(game);
    install(game);
  };
}
