/**
 * To **dress** an entity is to give it transient children that show it. So the rules need not know how it
 * looks, and a drawn game has the digest of a headless one.
 *
 * @module
 */
import {
  type Bundle,
  type ComponentType,
  type Entity,
  type Feature,
  Schedules,
  type ValueOf,
  type World,
} from "@basalt/core";
import { checkOptions, messageOf, refuse, show } from "@basalt/core/support";
import { Transform } from "@basalt/scene";
import { checkNotBare } from "../node/bare_objects.ts";
import { labelOf } from "../stage/label.ts";
import { StageParts } from "../stage/stage_parts.ts";
import { rebuildOnRestore, upkeepOf } from "../stage/upkeep.ts";
import { Attached } from "./attached.ts";

/** Spawns a transient child of the entity that is being dressed. It has a `Transform`, if its parts do not. */
export type Attach = (parts: Bundle) => Entity;

/** Options for {@linkcode dress}. */
export interface DressOptions<V> {
  /** Called every frame. When what it gives changes, the entity is dressed anew. */
  readonly changesWith?: (value: V) => number | string | boolean | undefined;
  /**
   * Promises that the look depends on nothing but `changesWith`. A restore then keeps what is attached,
   * animations and all, wherever that gives the same as before.
   */
  readonly keepOnRestore?: boolean;
}

const ACTION = "dress entities";

/**
 * Makes a feature that calls `tailor` once for each entity that has a component, before it is first drawn,
 * and again when the component is added anew or the game is restored. What it attaches goes when the
 * component does. If it throws, the entity stays bare, and the next frame tries again.
 *
 * ```ts
 * import { Game, tag } from "@basalt/core";
 * import { dress, installRender } from "@basalt/render";
 * import { Renderable, Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * const Snowman = tag("Snowman");
 * const snowmen = dress(Snowman, (_world, _entity, _snowman, attach) => {
 *   attach([Transform({ y: 0.5 }), Renderable.from({ mesh: "sphere" })]);
 *   attach([Transform.from({ y: 1.2, scale: 0.6 }), Renderable.from({ mesh: "sphere" })]);
 * });
 * using game = Game.boot({ features: [installRender(), snowmen] });
 * const frosty = game.world.spawn([Snowman, Transform]);
 * game.step();
 * assertEquals(game.world.childrenOf(frosty).length, 2);
 * ```
 */
export function dress<C extends ComponentType>(
  type: C,
  tailor: (world: World, entity: Entity, value: ValueOf<C>, attach: Attach) => void,
  options: DressOptions<ValueOf<C>> = {},
): Feature {
  if (typeof tailor !== "function") refuse(ACTION, "the second argument", "a function", tailor);
  checkOptions(ACTION, options, ["changesWith", "keepOnRestore"]);
  const { changesWith, keepOnRestore = false } = options;
  if (changesWith !== undefined && typeof changesWith !== "function") {
    refuse(ACTION, "changesWith", "a function", changesWith);
  }
  if (typeof keepOnRestore !== "boolean") {
    refuse(ACTION, "keepOnRestore", "true or false", keepOnRestore);
  }

  class Dressed {
    static readonly transient = true;
    readonly children: Entity[] = [];
    /** Whether the component that it was made for has given way to another. */
    isStale = false;
    constructor(readonly variant: unknown) {}
  }

  function takeOff(world: World, entity: Entity, { children }: Dressed): void {
    for (const child of children) world.despawn(child);
    world.remove(entity, Dressed);
  }

  /** Dresses an entity, unless what it is `wearing` still fits. If that fails, it is left bare. */
  function fit(world: World, entity: Entity, value: ValueOf<C>, wearing?: Dressed): void {
    try {
      const variant = checkVariant(changesWith?.(value));
      if (wearing && !wearing.isStale && Object.is(wearing.variant, variant)) return;
      if (wearing) takeOff(world, entity, wearing);
      putOn(world, entity, wearing = new Dressed(variant));
    } catch (cause) {
      if (wearing) takeOff(world, entity, wearing);
      world.resource(StageParts).failure ??= new Error(
        `Cannot dress ${labelOf(world, entity)} as ${type.name}: ${messageOf(cause)}`,
        { cause },
      );
    }
  }

  function putOn(world: World, entity: Entity, dressed: Dressed): void {
    world.add(entity, dressed);
    const result: unknown = tailor(world, entity, world.get(entity, type), (parts) => {
      checkNotBare(parts);
      const options = { parent: entity, transient: true };
      const child = world.spawn([Transform, new Attached(), parts], options);
      dressed.children.push(child);
      return child;
    });
    checkResult(result, dressed.children.length);
  }

  function keepDressed(world: World, isRestore: boolean): void {
    const anew = isRestore && !keepOnRestore;
    world.query(Dressed).without(type).each((entity, dressed) => takeOff(world, entity, dressed));
    world.query(Dressed, type as ComponentType).each((entity, dressed, value) => {
      dressed.isStale ||= anew;
      if (dressed.isStale || changesWith) fit(world, entity, value as ValueOf<C>, dressed);
    });
    world.query().having(type).without(Dressed).each((entity) =>
      fit(world, entity, world.get(entity, type))
    );
  }

  function markStale(world: World, entity: Entity): void {
    const dressed = world.tryGet(entity, Dressed);
    if (dressed) dressed.isStale = true;
  }

  return (game) => {
    const { world } = game;
    const { dressers } = upkeepOf(world);
    game.observe(type, { onAdd: markStale });
    if (dressers.length === 0) game.addSystem(Schedules.startup, checkDrawn, { transient: true });
    dressers.push((isRestore) => keepDressed(world, isRestore));
    rebuildOnRestore(game);
  };
}

function checkVariant(variant: unknown): unknown {
  if (Object(variant) !== variant) return variant;
  throw new TypeError(
    `changesWith gave ${show(variant)}, which cannot be compared. ` +
      "Give a number, a string or a boolean, and join several values in one string",
  );
}

/** An arrow function gives whatever its last call did, so only what shows a mistake is refused. */
function checkResult(result: unknown, attachedCount: number): void {
  if (result instanceof Promise) {
    throw new TypeError("the tailor is async. Load what it needs before booting");
  }
  const isParts = Array.isArray(result) ? result.length > 0 : Object(result) === result;
  if (attachedCount > 0 || !isParts) return;
  throw new TypeError(
    `the tailor returned ${show(result)}, and attached nothing. ` +
      "Pass the parts to attach, its fourth argument",
  );
}

function checkDrawn(world: World): void {
  if (world.hasResource(StageParts)) return;
  throw new Error(`Cannot ${ACTION}: it needs installRender() among the features`);
}
