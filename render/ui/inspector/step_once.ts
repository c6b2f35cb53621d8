import type { Game } from "@basalt/core";

/** Ten seconds of hit-stop at 60 Hz. It stops a game that keeps freezing from hanging the page. */
const MAX_FRAMES = 600;

/** Runs exactly one fixed step, through any hit-stop, and leaves the game paused. */
export function stepOnce(game: Game): void {
  const { world } = game;
  const { clock, tick } = world;
  if (clock.timeScale === 0) throw new Error("Cannot step: the time scale is 0. Raise it first");
  game.resume();
  try {
    for (let frame = 0; frame < MAX_FRAMES && world.tick === tick; frame++) {
      game.frame(clock.fixedDelta / clock.timeScale);
    }
  } finally {
    game.pause();
  }
  // Run an empty frame, so that widgets see that the game is paused.
  game.frame(0);
}
