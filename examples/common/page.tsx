import { openDevice } from "@basalt/backend";
import { type Feature, Game } from "@basalt/core";
import { Viewer } from "@basalt/render";
import { type Binding, play } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { pageSeed } from "./seed.ts";

export interface PageOptions {
  readonly features: readonly Feature[];
  /** The widgets, or what makes them once the game has booted. */
  readonly hud: ComponentChildren | ((game: Game) => ComponentChildren);
  readonly input?: readonly Binding[];
  readonly record?: boolean;
}

/** The side of a shadow map that suits this screen: a power of two from 512 to 2048. */
export function shadowSizeForScreen(): number {
  const pixels = Math.max(screen.width, screen.height) * devicePixelRatio;
  return [512, 1024].find((size) => pixels <= size) ?? 2048;
}

/** Fills the window with a game, and by default records it for the inspector to download. */
export async function playPage(
  { features, hud, input, record = true }: PageOptions,
): Promise<void> {
  const game = Game.boot({ features, seed: pageSeed() });
  await play({
    game,
    open: openDevice,
    view: (game, device) => new Viewer(game, device),
    hud: typeof hud === "function" ? hud(game) : hud,
    input,
    record,
  });
}
