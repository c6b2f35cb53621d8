import type { Game, GameUpdate } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { createContext, h } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { guardPresses } from "../press/page_presses.ts";
import type { Content } from "./content.ts";
import { loadSettings } from "./player_settings.ts";

const GameContext = createContext<Game | undefined>(undefined);

/** Props of {@linkcode GameScope}. */
export interface GameScopeProps {
  /** The game that the widgets inside read. */
  readonly game: Game;
  /** The widgets. */
  readonly children?: Content;
}

/** Provides a game to the widgets inside it. `play` puts one around the HUD. */
export function GameScope({ game, children }: GameScopeProps): Content {
  if (typeof game?.watch !== "function") refuse("provide a game", "game", "a Game", game);
  useLayoutEffect(() => void guardPresses(document), []);
  // Remembered settings apply before the first frame, and to the new resources of each restart.
  useLayoutEffect(() => {
    if (loadSettings(game).length === 0) return;
    return game.watch(({ jumped }) => jumped && loadSettings(game));
  }, [game]);
  return h(GameContext.Provider, { value: game }, children);
}

/**
 * Returns the game of the nearest {@linkcode GameScope}, for host calls such as `send`, `pause`,
 * `restart`, `save` and `load`.
 */
export function useGame(): Game {
  const game = useContext(GameContext);
  if (game) return game;
  throw new Error("Cannot reach the game: this widget is outside any GameScope. Put one around it");
}

/** Calls `listener` after each frame, load, rewind and restart. It does not cause a re-render. */
export function useFrame(listener: (update: GameUpdate) => void): void {
  const game = useGame();
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => game.watch((update) => latest.current(update)), [game]);
}
