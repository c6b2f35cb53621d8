import type { Game } from "@basalt/core";
import { inspect } from "@basalt/core/support";
import { h } from "preact";
import type { Content } from "./content.ts";

/** `Volumes` has a function under this key. Its code is there, so that other pages do not grow. */
const SETTINGS = Symbol.for("basalt.settings");

interface Resource {
  readonly [SETTINGS]?: (page: Window, element: typeof h) => Content;
}

/**
 * Gives the game's resources the settings that the player chose earlier, once for each resource.
 * Returns the controls that change those settings.
 */
export function loadSettings(game: Game): Content[] {
  const resources: Resource[] = inspect(game.world).resources();
  return resources.flatMap((resource) => resource[SETTINGS]?.(document.defaultView!, h) ?? []);
}
