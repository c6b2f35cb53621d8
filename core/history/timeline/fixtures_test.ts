/** A small game for the timeline's tests. */
import { actions, columns, type Entity, type Feature, Game, type GameBuilder } from "../../mod.ts";
import { onEnter, schedule, Schedules, states, type World } from "../../mod.ts";

export const Action = actions("Action", ["run", "grab"]);
export const Mode = states("Mode", ["day", "night"]);
export const Place = columns("Place", { x: "f64", lives: "u8" });
export const Payday = schedule("payday");

export class Score {
  gems = 0;
  noise = 0;
  bag = { items: [{ count: 1 }], prices: new Map([["gem", 5]]) };
}

export class Gift {
  constructor(public gems = 1) {}
}

function run(world: World): void {
  world.resource(Score).noise = world.random.next();
  if (world.buttons(Action).pressed("run")) world.query(Place).each((_, place) => void place.x++);
}

function collect(world: World): void {
  const score = world.resource(Score);
  if (world.buttons(Action).justPressed("grab")) score.gems++;
  for (const gift of world.events(Gift)) score.gems += gift.gems--;
}

function installRules(game: GameBuilder): void {
  game.register({ Score, Gift }).addState(Mode.day)
    .addSystem(Schedules.startup, (world) => world.spawn([Place]))
    .addSystem(Schedules.fixedUpdate, run)
    .addSystem(Schedules.fixedUpdate, collect)
    .addSystem(onEnter(Mode.night), (world) => world.resource(Score).gems += 100, { name: "dusk" })
    .addSystem(Payday, (world) => world.resource(Score).gems += 1000, { name: "pay" })
    .world.insert(new Score());
}

export function boot(...features: Feature[]): Game {
  return Game.boot({ features: [installRules, ...features] });
}

export function heroOf({ world }: Game): Entity {
  return world.query(Place).first()!;
}

/** Plays up to a tick with every kind of host act, and returns the digest after each frame's steps. */
export function play(game: Game, untilTick: number): Map<number, string> {
  const { world } = game;
  const digests = new Map([[world.tick, game.digest()]]);
  for (let frame = 0; world.tick < untilTick; frame++) {
    world.buttons(Action).setPressed("run", frame % 20 < 9);
    if (frame % 7 === 0) world.buttons(Action).tap("grab");
    if (frame % 11 === 0) game.send(new Gift(3));
    if (frame % 31 === 5) world.setState(frame % 2 ? Mode.night : Mode.day);
    if (frame % 43 === 9) game.runSchedule(Payday);
    if (frame % 53 === 0) world.clock.timeScale = frame % 2 ? 0.7 : 1;
    if (frame % 59 === 1) world.clock.freezeFor(0.03);
    const before = world.tick;
    game.frame([0.004, 0.05, 0.017][frame % 3]);
    if (world.tick > before) digests.set(world.tick, game.digest());
  }
  return digests;
}

/** The digest in which a recording ends. It throws if the replay diverges. */
export function replayed(bytes: Uint8Array, ...features: Feature[]): string {
  using game = boot(...features);
  const { divergence } = game.replay(bytes);
  if (divergence) throw new Error(divergence.message);
  return game.digest();
}
