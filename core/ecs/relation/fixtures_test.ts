/** The relations and helpers that this folder's tests share. */
import { boot } from "../../fixtures_test.ts";
import { type Entity, type Feature, type Game, relation, rowOf } from "../../mod.ts";

export const Targets = relation("Targets", { exclusive: true });
export const Likes = relation("Likes");
export const Needs = relation("Needs", { onTargetDespawn: "despawn" });
export const Rides = relation("Rides", { exclusive: true, onTargetDespawn: "despawn" });
export const Hovers = relation("Hovers", { transient: true });

export const installRelations: Feature = (game) =>
  game.register({ Targets, Likes, Needs, Rides, Hovers });

/** A game with some entities, in rows 0 and up. */
export function gameOf(count: number, feature: Feature = () => {}): [Game, ...Entity[]] {
  const game = boot((game) => {
    installRelations(game);
    feature(game);
  });
  return [game, ...game.world.spawnMany(count, () => [])];
}

/** Logs each observer call as text, such as `+Likes 0 1`, by rows. */
export function logPairs(log: string[]): Feature {
  return (game) => {
    for (const type of [Targets, Likes, Needs, Rides]) {
      game.observe(type, {
        onAdd: (_, source, target) => log.push(`+${type.name} ${rowOf(source)} ${rowOf(target)}`),
        onRemove: (_, source, target) =>
          log.push(`-${type.name} ${rowOf(source)} ${rowOf(target)}`),
      });
    }
  };
}
