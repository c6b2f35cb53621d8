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
import { checkHasStage, StageInternals } from "../stage/stage_internals.ts";
import { type DressCause, rebuildOnRestore, sceneUpdateOf } from "../stage/scene_update.ts";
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
  /**
   * By default a rewind keeps what was attached before its snapshot. Set this to false if that holds
   * a class component or a resource, since a rewind replaces those with new objects.
   */
  readonly keepOnRewind?: boolean;
}

const ACTION = "dress entities";

/**
 * Makes a feature that calls `attacher` once for each entity that has a component, before it is first
 * drawn. It is called again when the component is added anew, after a restore, and after a rewind to
 * before the last call. What it attaches is despawned when the component is removed. If it throws,
 * nothing stays attached, and the next frame tries again.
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
  attacher: (world: World, entity: Entity, value: ValueOf<C>, attach: Attach) => void,
  options: DressOptions<ValueOf<C>> = {},
): Feature {
  if (typeof attacher !== "function") refuse(ACTION, "the second argument", "a function", attacher);
  checkOptions(ACTION, options, ["changesWith", "keepOnRestore", "keepOnRewind"]);
  const { changesWith, keepOnRestore = false, keepOnRewind = true } = options;
  if (changesWith !== undefined && typeof changesWith !== "function") {
    refuse(ACTION, "changesWith", "a function", changesWith);
  }
  for (const [name, value] of Object.entries({ keepOnRestore, keepOnRewind })) {
    if (typeof value !== "boolean") refuse(ACTION, name, "true or false", value);
  }
  if (keepOnRestore && !keepOnRewind) {
    refuse(ACTION, "keepOnRewind", "true if keepOnRestore is", keepOnRewind);
  }

  class Dressed {
    static readonly transient = true;
    readonly children: Entity[] = [];
    /** Whether it must be replaced, as when the component that it was made for has been. */
    isStale = false;
    /** Whether the timeline has seen the component added in a step that it ran again. */
    wasAddedInPast = false;
    /** It was made at `tick`, before every snapshot whose `clock.frame` is at least `validFrom`. */
    constructor(readonly variant: unknown, readonly validFrom: number, readonly tick: number) {}
  }

  function detach(world: World, entity: Entity, { children }: Dressed): void {
    for (const child of children) world.despawn(child);
    world.remove(entity, Dressed);
  }

  /** Dresses an entity, unless its `current` children still apply. If that fails, it has none. */
  function refresh(
    world: World,
    entity: Entity,
    value: ValueOf<C>,
    validFrom: number,
    current?: Dressed,
  ): void {
    try {
      const variant = checkVariant(changesWith?.(value));
      if (current && !current.isStale && Object.is(current.variant, variant)) return;
      if (current) detach(world, entity, current);
      runAttacher(world, entity, current = new Dressed(variant, validFrom, world.tick));
    } catch (cause) {
      if (current) detach(world, entity, current);
      world.resource(StageInternals).failure ??= new Error(
        `Cannot dress ${labelOf(world, entity)} as ${type.name}: ${messageOf(cause)}`,
        { cause },
      );
    }
  }

  function runAttacher(world: World, entity: Entity, dressed: Dressed): void {
    world.add(entity, dressed);
    const result: unknown = attacher(world, entity, world.get(entity, type), (parts) => {
      checkNotBare(parts);
      const options = { parent: entity, transient: true };
      const child = world.spawn([Transform, new Attached(), parts], options);
      dressed.children.push(child);
      return child;
    });
    checkResult(result, dressed.children.length);
  }

  /**
   * Children that were made after the snapshot may show state that the rewind has undone. A child that
   * has been despawned may have been there at the snapshot.
   */
  function survivesRewind(world: World, dressed: Dressed): boolean {
    const { validFrom, tick, wasAddedInPast, children } = dressed;
    // A seek runs one frame for each step, so its frame count alone says too little.
    return keepOnRewind && validFrom <= world.clock.frame && tick <= world.tick &&
      !wasAddedInPast &&
      children.every((child) => world.isAlive(child));
  }

  function dressAll(world: World, cause: DressCause, validFrom: number): void {
    // A return replaces class components and resources too.
    const hasJumped = cause === "return" ? !keepOnRewind : cause !== "frame" && !keepOnRestore;
    world.query(Dressed).without(type).each((entity, dressed) => detach(world, entity, dressed));
    world.query(Dressed, type as ComponentType).each((entity, dressed, value) => {
      if (hasJumped) dressed.isStale ||= cause === "restore" || !survivesRewind(world, dressed);
      dressed.wasAddedInPast = false;
      if (dressed.isStale || changesWith) {
        refresh(world, entity, value as ValueOf<C>, validFrom, dressed);
      }
    });
    world.query().having(type).without(Dressed).each((entity) =>
      refresh(world, entity, world.get(entity, type), validFrom)
    );
  }

  function markStale(world: World, entity: Entity): void {
    const dressed = world.tryGet(entity, Dressed);
    if (!dressed) return;
    if (sceneUpdateOf(world).isInPast) dressed.wasAddedInPast = true;
    else dressed.isStale = true;
  }

  return (game) => {
    const { world } = game;
    const { dressPasses } = sceneUpdateOf(world);
    game.observe(type, { onAdd: markStale });
    if (dressPasses.length === 0) {
      game.addSystem(Schedules.startup, checkDrawn, { transient: true });
    }
    dressPasses.push((cause, validFrom) => dressAll(world, cause, validFrom));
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
    throw new TypeError("the dress function is async. Load what it needs before booting");
  }
  const isParts = Array.isArray(result) ? result.length > 0 : Object(result) === result;
  if (attachedCount > 0 || !isParts) return;
  throw new TypeError(
    `the dress function returned ${show(result)}, and attached nothing. ` +
      "Pass the parts to attach, its fourth argument",
  );
}

function checkDrawn(world: World): void {
  checkHasStage(ACTION, world);
}
