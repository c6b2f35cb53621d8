/**
 * The seed in the page's address, as in `?seed=7`, or else a new one from the clock. A seed that is
 * not a whole number replaces the page with a message, and throws.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { pageSeed } from "@basalt/ui";
 *
 * export const boot = () => Game.boot({ seed: pageSeed() });
 * ```
 */
export function pageSeed(): number {
  if (typeof document === "undefined") throw new Error("Cannot read the seed: there is no page");
  const text = new URL(document.URL).searchParams.get("seed");
  if (text === null) return Date.now();
  if (/^\d{1,15}$/.test(text)) return Number(text);
  const message = `Cannot start: the seed ${JSON.stringify(text)} is not a whole number`;
  // The game has not started yet, so there is no error panel to tell the player.
  document.body.textContent = message;
  throw new RangeError(message);
}
