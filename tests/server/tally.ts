/** A small game for the tests of `@basalt/core/server`: players add to a shared total. */
import { Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { protocol } from "@basalt/core/net";
import type { ServerOptions } from "@basalt/core/server";

export class Member {
  constructor(readonly seat = 0, readonly playerId = "", readonly name = "") {}
}
export class Tally {
  total = 0;
  leaves = 0;
  padding = "";
}
export class Join {
  constructor(readonly seat: number, readonly playerId: string, readonly name: string) {}
}
export class Leave {
  constructor(readonly seat: number) {}
}
export class Add {
  constructor(readonly amount: number) {}
}

/** Adding this throws, after the frame's update has been prepared. */
export const UNLUCKY = 13;
/** Adding this makes every later update large. */
export const NOISY = 99;

function applyEvents(world: World, factor: number): void {
  const tally = world.resource(Tally);
  for (const { seat } of world.events(Leave)) {
    tally.leaves++;
    world.query(Member).each((entity, member) => member.seat === seat && world.despawn(entity));
  }
  for (const { seat, playerId, name } of world.events(Join)) {
    world.spawn([new Member(seat, playerId, name)]);
  }
  for (const { amount } of world.events(Add)) {
    tally.total += factor * amount;
    if (amount === UNLUCKY) throw new Error(`unlucky at ${tally.total}`);
    if (amount === NOISY) tally.padding = "on";
  }
  if (tally.padding) tally.padding = String(world.tick % 10).repeat(200_000);
}

/** Another `factor` gives other rules. */
export function bootTally(seed: string | number = 0, factor = 1): Game {
  function installTally(game: GameBuilder): void {
    game.register({ Member, Tally, Join, Leave, Add }).world.insert(new Tally());
    game.addSystem(Schedules.fixedUpdate, function play(world) {
      applyEvents(world, factor);
    });
  }
  return Game.boot({ features: [installTally], seed });
}

export const TALLY = protocol("Tally", { components: [Member], resources: [Tally] });

export const TALLY_SERVER: ServerOptions = {
  protocol: TALLY,
  boot: (room) => bootTally(room),
  onJoin: ({ seat, playerId, name }) => new Join(seat, playerId, name),
  onLeave: ({ seat }) => new Leave(seat),
  onCommand(_guest, data) {
    if (typeof data !== "number") throw new Error("that is no number");
    return new Add(data);
  },
};
