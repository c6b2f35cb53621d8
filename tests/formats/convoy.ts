/** The game that wrote `format_2.relations.basalt`. */
import { Game, type GameBuilder, relation, Schedules, type World } from "@basalt/core";

export const Follows = relation("Follows", { exclusive: true });
export const Guards = relation("Guards", { onTargetDespawn: "despawn" });

function spawnConvoy(world: World): void {
  const [lead, middle, last, guard] = world.spawnMany(4, () => []);
  world.add(middle, Follows(lead));
  world.add(last, Follows(middle), { removeAfter: 1 });
  world.add(guard, [Guards(last), Guards(lead), Follows(lead)]);
}

function installConvoy(game: GameBuilder): void {
  game.register({ Follows, Guards }).addSystem(Schedules.startup, spawnConvoy);
}

export function bootConvoy(): Game {
  return Game.boot({ features: [installConvoy] });
}
