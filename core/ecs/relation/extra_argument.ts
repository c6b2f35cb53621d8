import type { Relation } from "../component/component.ts";
import { layoutOf } from "../component/layout.ts";
import { PairPart } from "./pair_part.ts";

/**
 * Call it when `world[method](entity, type)` got a third argument. For a relation, that is a target
 * which untyped code forgot to put in a pair. For any other type it is ignored, as it always was.
 */
export function refuseSeparateTarget(method: string, type: unknown): void {
  const isPair = type instanceof PairPart;
  const relation: Relation | undefined = isPair ? type.type : layoutOf(type)?.relation;
  if (relation === undefined) return;
  const call = `world.${method}(entity, ${relation.name}(target))`;
  throw new TypeError(
    isPair
      ? `Cannot use ${method} with an argument after a ${relation.name} pair. Call ${call} for each`
      : `Cannot use ${method} with ${relation.name} and a separate target. Pass a pair, as in ` +
        (method === "get" || method === "tryGet" ? call.replace(method, "has") : call),
  );
}
