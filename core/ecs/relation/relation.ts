/**
 * A **relation** is a kind of link between entities. One link is a **pair**, which goes from its
 * **source** to its **target**. A source has at most one target of an **exclusive** relation.
 *
 * A relation is a tag that each source has for as long as it has a target, so queries and saves
 * treat it as they treat any tag. The pairs are kept beside the tag, in a `PairTable`.
 *
 * @module
 */
import { checkName, checkOptions, refuse, show } from "../../errors/checks.ts";
import type { Pair, Relation } from "../component/component.ts";
import { Layout } from "../component/layout.ts";
import { type Entity, NO_ENTITY, ROW_COUNT } from "../entity/entity.ts";
import { PairPart } from "./pair_part.ts";

/** Options for {@linkcode relation}. */
export interface RelationOptions {
  /** Allows a source only one target, so that a new one replaces the old. By default false. */
  readonly exclusive?: boolean;
  /**
   * What happens to a source when one of its targets is despawned: it loses that pair, which is the
   * default, or it is despawned too.
   */
  readonly onTargetDespawn?: "remove" | "despawn";
  /** Marks it as presentation, which is not saved, and which fixed-step queries do not see. */
  readonly transient?: boolean;
}

/**
 * Defines a kind of link between entities. The world indexes it in both directions, and removes a
 * pair when either of its entities is despawned.
 *
 * ```ts
 * import { Game, relation } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * const Targets = relation("Targets", { exclusive: true });
 * const { world } = Game.boot();
 * const creep = world.spawn();
 * const tower = world.spawn([Targets(creep)]);
 * assertEquals(world.targetOf(tower, Targets), creep);
 * assertEquals(world.sourcesOf(creep, Targets), [tower]);
 * world.despawn(creep);
 * assertEquals(world.targetOf(tower, Targets), undefined);
 * ```
 */
export function relation(name: string, options: RelationOptions = {}): Relation {
  checkName("define a relation", name);
  checkRelationOptions(`define ${name}`, options);
  const { exclusive = false, onTargetDespawn = "remove", transient = false } = options;
  const makeRelation = (layout: Layout): Relation => {
    const makePair = (target: Entity, extra?: number): Pair => {
      if (!(Number.isSafeInteger(target) && target >= ROW_COUNT)) refuseTarget(name, target);
      // `targets.map(Likes)` passes an index too, which is less than any handle.
      if (extra !== undefined && extra >= ROW_COUNT) refuseSecondTarget(name);
      return new PairPart(layout, target);
    };
    Object.defineProperty(makePair, "name", { value: name });
    return Object.freeze(
      Object.assign(makePair, { kind: "relation" as const, exclusive, onTargetDespawn }),
    );
  };
  const layout = new Layout({
    kind: "tag",
    name,
    transient,
    fields: [],
    defaults: [],
    methods: {},
    members: [],
    makeRelation,
  });
  return layout.relation!;
}

function checkRelationOptions(action: string, options: RelationOptions): void {
  checkOptions(action, options, ["exclusive", "onTargetDespawn", "transient"]);
  const { exclusive = false, onTargetDespawn = "remove", transient = false } = options;
  if (typeof exclusive !== "boolean") refuse(action, "exclusive", "true or false", exclusive);
  if (typeof transient !== "boolean") refuse(action, "transient", "true or false", transient);
  if (onTargetDespawn !== "remove" && onTargetDespawn !== "despawn") {
    refuse(action, "onTargetDespawn", '"remove" or "despawn"', onTargetDespawn);
  }
  if (transient && onTargetDespawn === "despawn") {
    throw new Error(
      `Cannot ${action}: a transient relation must not despawn its sources, because presentation ` +
        "must not feed back. Leave out transient, and spawn the sources as transient entities",
    );
  }
}

function refuseSecondTarget(name: string): never {
  throw new TypeError(
    `Cannot make a ${name} pair with two targets. Pass a list, as in [${name}(one), ${name}(other)]`,
  );
}

function refuseTarget(name: string, target: unknown): never {
  const cause = target === NO_ENTITY || target === undefined
    ? `its target is ${target === undefined ? target : "NO_ENTITY"}. ` +
      `To leave an entity without a target, call world.remove(entity, ${name})`
    : `${show(target)} is not an entity` +
      (Number.isInteger(target) ? ". If it is a row, pass world.entityAt(row)" : "");
  throw new TypeError(`Cannot make a ${name} pair: ${cause}`);
}
