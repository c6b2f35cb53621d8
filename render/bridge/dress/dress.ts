/**
 * To **dress** an entity is to give it transient children that show it. So the rules need not know how it
 * looks, and a drawn game has the digest of a headless one.
 *
 * @module
 */
import type { Bundle, ComponentType, Entity, Feature, ValueOf, World } from "@basalt/core";
import { checkOptions, refuse } from "@basalt/core/support";
import { Transform } from "@basalt/scene";

/** Spawns a transient child of the entity that is being dressed. It has a `Transform`, if its parts do not. */
export type Attach = (parts: Bundle) => Entity;

/** Options for {@linkcode dress}. */
export interface DressOptions<V> {
  /** Gives a number, string or boolean, every frame. When that changes, the entity is dressed anew. */
  readonly changesWith?: (value: V) => unknown;
}

/** What each `dress` of a game does in a frame. With `anew`, it first undresses everything. */
export class Dressers {
  static readonly transient = true;
  readonly all: ((anew: boolean) => void)[] = [];
}

/**
 * Makes a feature that calls `tailor` once for each entity that has a component, before it is first drawn,
 * and again after a restore. What it attaches goes when the component does.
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
  if (typeof tailor !== "function") {
    refuse("dress entities", "the second argument", "a function", tailor);
  }
  checkOptions("dress entities", options, ["changesWith"]);
  const { changesWith } = options;

  class Dressed {
    static readonly transient = true;
    readonly children: Entity[] = [];
    constructor(readonly variant: unknown) {}
  }

  function putOn(world: World, entity: Entity): void {
    const value = world.get(entity, type), dressed = new Dressed(changesWith?.(value));
    world.add(entity, dressed);
    tailor(world, entity, value, (parts) => {
      const child = world.spawn([Transform, parts], { parent: entity, transient: true });
      dressed.children.push(child);
      return child;
    });
  }

  function keepDressed(world: World, anew: boolean): void {
    const takeOff = ({ children }: Dressed): void =>
      children.forEach((child) => world.despawn(child));
    world.query(Dressed).without(type).each((entity, dressed) => {
      takeOff(dressed);
      world.remove(entity, Dressed);
    });
    if (anew || changesWith) {
      world.query(Dressed, type as ComponentType).each((entity, dressed, value) => {
        if (!anew && Object.is(dressed.variant, changesWith!(value as ValueOf<C>))) return;
        takeOff(dressed);
        putOn(world, entity);
      });
    }
    world.query().having(type).without(Dressed).each((entity) => putOn(world, entity));
  }

  return ({ world }) => {
    // Refuses anything but a component type at boot, and not in the first frame.
    world.query(type);
    (world.tryResource(Dressers) ?? world.insert(new Dressers())).all.push((anew) =>
      keepDressed(world, anew)
    );
  };
}

export function dressEntities(world: World, anew = false): void {
  for (const dresser of world.tryResource(Dressers)?.all ?? []) dresser(anew);
}
