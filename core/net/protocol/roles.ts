import type { Game } from "../../game/game.ts";

export type Role = "server" | "client";

const roles = new WeakMap<Game, Role>();

/** Throws if the game already has a server or a client, since both would write the same seats. */
export function checkHasNoRole(action: string, game: Game): void {
  const role = roles.get(game);
  if (role === undefined) return;
  const hint = role === "server" ? ", or play in this one on seat 0" : "";
  throw new Error(`Cannot ${action}: the game already has a ${role}. Boot another${hint}`);
}

export function setRole(game: Game, role: Role | undefined): void {
  if (role) roles.set(game, role);
  else roles.delete(game);
}
