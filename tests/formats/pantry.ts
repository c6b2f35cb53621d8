/** The game that wrote the files with change cursors. Never change it. */
import { columns, every, type GameBuilder, Schedules, type World } from "@basalt/core";

const Jar = columns("Jar", { grams: "f64" });

class Sticker {
  lines = ["plain"];
}

export class Ledger {
  readonly entries: string[] = [];
}

function cook(world: World): void {
  const jars = world.query(Jar).entities();
  const jar = jars[world.tick % jars.length];
  if (world.tick % 11 === 0) world.get(jar, Jar).grams++;
  if (world.tick % 13 === 0) world.get(jar, Sticker).lines = [`tick ${world.tick}`];
  if (world.tick % 17 !== 0) return;
  world.despawn(jar);
  world.spawn([Jar, new Sticker()]);
}

function takeStock(world: World): void {
  const all = world.query();
  const answers = [all.added(Jar), all.changed(Jar), all.changed(Sticker)];
  const counts = [...answers.map((query) => query.count()), world.removed(Jar).length];
  world.resource(Ledger).entries.push(counts.join());
}

export function installPantry(game: GameBuilder): void {
  game.register({ Sticker, Ledger }).track(Jar, Sticker).world.insert(new Ledger());
  game.addSystem(Schedules.startup, (world) => world.spawnMany(9, () => [Jar, new Sticker()]))
    .addSystem(Schedules.fixedUpdate, cook)
    .addSystem(Schedules.fixedUpdate, takeStock, { runIf: every(0.5) });
}
