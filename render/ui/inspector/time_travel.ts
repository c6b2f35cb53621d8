/** The inspector's moves along a game's timeline. Each leaves the game paused. */
import type { Game, Timeline } from "@basalt/core";
import { useWorld } from "../read/use_world.ts";
import { stepOnce } from "./step_once.ts";

/** Where a game is in its history. Without a timeline, the first and last ticks are the present. */
export interface Position {
  readonly timeline: Timeline | undefined;
  readonly tick: number;
  readonly firstTick: number;
  readonly lastTick: number;
  readonly paused: boolean;
}

const traveling = new WeakSet<Game>();

export function positionOf({ world, timeline }: Game): Position {
  const { tick, clock: { paused } } = world;
  const { firstTick = tick, lastTick = tick } = timeline ?? {};
  return { timeline, tick, firstTick, lastTick, paused };
}

/** Returns a game's position, and re-renders when that changes. */
export function usePosition(game: Game): Position {
  return useWorld(() => positionOf(game));
}

export function timelineOf(game: Game): Timeline {
  if (game.timeline) return game.timeline;
  throw new Error("This needs the game's history. Click Keep history first");
}

/** Whether the jump that a watcher hears is the inspector's own, which leaves the past as it was. */
export function isTraveling(game: Game): boolean {
  return traveling.has(game);
}

/** Runs an action that may jump within the kept history. */
export function travel(game: Game, act: (timeline: Timeline) => void): void {
  const timeline = timelineOf(game);
  game.pause();
  traveling.add(game);
  try {
    act(timeline);
  } finally {
    traveling.delete(game);
    game.pause();
  }
}

export function seek(game: Game, tick: number): void {
  travel(game, (timeline) => timeline.seek(tick));
}

/** Goes along the kept future if there is one, and otherwise runs a new step. */
export function stepForward(game: Game): void {
  const { tick, lastTick } = positionOf(game);
  if (tick < lastTick) seek(game, tick + 1);
  else stepOnce(game);
}
