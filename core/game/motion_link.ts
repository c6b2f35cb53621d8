/**
 * The **motion link** joins the packages that move, replicate and draw entities, which cannot all
 * import each other. It holds nothing that a digest, a snapshot or a rule can see.
 *
 * A **teleport** is a jump that the game means, and a server tells its clients of it. A **nudge** is
 * a jump that may be part of ordinary movement, and it affects only this game's picture.
 *
 * @module
 */
import type { Entity } from "../ecs/entity/entity.ts";
import { refuse } from "../errors/checks.ts";
import { loopOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * How far a client's character is drawn from its `Transform`, while a correction is smoothed. An
 * offset is `x y z`, to add to the position, and `qx qy qz qw`, to multiply the rotation from the left.
 */
export interface CorrectionOffset {
  /** The character. */
  readonly entity: Entity;
  /** The offset at the start of the last step. */
  readonly start: readonly number[];
  /** The offset at the end of the last step. */
  readonly end: readonly number[];
}

/** What {@linkcode motionLinkOf} returns. */
export interface MotionLink {
  /** A client sets it in each step. It is `undefined` unless a correction is being smoothed. */
  offset: CorrectionOffset | undefined;
  /** Each is called at once for every jump, even in a step that a client reruns. */
  readonly listeners: Set<(entity: Entity, isTeleport: boolean) => void>;
  /**
   * Says that an entity jumped in this step, without telling any client.
   *
   * @internal
   */
  markNudged(entity: Entity): void;
}

const links = new WeakMap<object, MotionLink>();

/**
 * The link through which a renderer hears of teleports, and of a client's smoothed corrections. A
 * restart replaces it, so get it when a feature is installed.
 *
 * ```ts
 * import { type Entity, Game } from "@basalt/core";
 * import { markTeleported } from "@basalt/core/net";
 * import { motionLinkOf } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot();
 * const jumped: Entity[] = [];
 * motionLinkOf(game.world).listeners.add((entity) => jumped.push(entity));
 * const ghost = game.world.spawn();
 * markTeleported(game.world, ghost);
 * assertEquals(jumped, [ghost]);
 * ```
 */
export function motionLinkOf(world: World): MotionLink {
  const loop = loopOf(world);
  const known = links.get(loop);
  if (known) return known;
  const link: MotionLink = {
    offset: undefined,
    listeners: new Set(),
    markNudged(entity) {
      for (const listener of link.listeners) listener(entity, false);
    },
  };
  links.set(loop, link);
  return link;
}

/**
 * Says that an entity jumped in this step, so that it is not drawn on the way, and a follow camera
 * jumps with it. A server passes this on to its clients, for all the entity's interpolated fields. It
 * changes no state and needs no feature, so rules may call it.
 *
 * ```ts
 * import { columns, Game } from "@basalt/core";
 * import { markTeleported } from "@basalt/core/net";
 *
 * const Place = columns("Place", { x: "f64" });
 * using game = Game.boot();
 * const ghost = game.world.spawn([Place]);
 * game.world.get(ghost, Place).x = 40;
 * markTeleported(game.world, ghost);
 * ```
 */
export function markTeleported(world: World, entity: Entity): void {
  if (!Number.isSafeInteger(entity)) refuse("mark as teleported", "entity", "an entity", entity);
  for (const listener of motionLinkOf(world).listeners) listener(entity, true);
}
