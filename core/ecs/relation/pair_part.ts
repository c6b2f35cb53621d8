import type { Pair, Relation } from "../component/component.ts";
import type { Layout } from "../component/layout.ts";
import { type Entity, formatEntity, isTransient } from "../entity/entity.ts";
import { reserveClass } from "../registry/user_class.ts";

/** Flags that say how a part is being added. */
export const TO_TRANSIENT = 1;
export const WITH_TIMER = 2;

/** What calling a relation returns. */
export class PairPart implements Pair {
  // As in `ValuesPart`, `declare` saves setting each field to undefined first.
  declare readonly layout: Layout;
  declare readonly target: Entity;

  constructor(layout: Layout, target: Entity) {
    this.layout = layout;
    this.target = target;
  }

  get type(): Relation {
    return this.layout.relation!;
  }

  /** Throws if it cannot be added in the way that `flags` describes. */
  checkAdding(action: string, flags: number): void {
    const { layout, target } = this;
    if (isTransient(target) && !(flags & TO_TRANSIENT) && !layout.transient) {
      throw new Error(
        `Cannot ${action}: entity ${formatEntity(target)} is transient, so it cannot be the ` +
          `${layout.name} target of a simulation entity, because presentation must not feed back. ` +
          "Make the source or the relation transient",
      );
    }
    if (flags & WITH_TIMER && !this.type.exclusive) {
      throw new Error(
        `Cannot ${action} ${layout.name} with removeAfter: it is not exclusive, and a timer would ` +
          "remove all of its pairs. Make it exclusive, or remove the pair in a system",
      );
    }
  }
}

reserveClass(PairPart, "It is a pair of a relation");
