import * as v from "valibot";
import { formatEntity } from "../../ecs/entity/entity.ts";
import { show } from "../../errors/checks.ts";
import { expect } from "../save/body.ts";
import { expectDistinct } from "../save/check_graph.ts";
import { ints, text } from "../save/schemas.ts";
import { entityAt } from "../snapshot/entity_state.ts";
import {
  capturePairs,
  checkPairsFit,
  NO_PAIRS,
  type RelationsPart,
  type RelationState,
  restorePairs,
} from "../snapshot/relation_state.ts";
import { countRows, covers } from "../snapshot/spans.ts";
import type { ComponentsPart } from "./components.ts";
import type { EntitiesPart } from "./entities.ts";
import type { StateSection } from "./section.ts";

type Reads = EntitiesPart & ComponentsPart;

export const relationsSection: StateSection<RelationsPart, "relations", Reads> = {
  schema: () => ({ relations: v.optional(v.array(v.object({ name: text, pairs: ints }))) }),

  formatOf: ({ relations }) => relations?.length ? 2 : 1,

  capture(owners) {
    const relations = owners.relations.all
      .filter(({ store }) => !store.transient)
      .map((relation) => ({ name: relation.type.name, pairs: capturePairs(relation) }))
      .filter(({ pairs }) => pairs.length > 0);
    return relations.length > 0 ? { relations } : {};
  },

  check(state) {
    const { relations = [] } = state;
    expectDistinct(relations.map(({ name }) => name));
    for (const relation of relations) checkRelation(relation, state);
  },

  prepareRestore(owners, { components, relations = [] }, { stores }) {
    const pairsByStore = new Map(components.map(({ name, isClass }, index) => {
      const saved = isClass ? undefined : relations.find((relation) => relation.name === name);
      const pairs = saved?.pairs ?? NO_PAIRS;
      checkPairsFit(name, pairs, stores[index]);
      return [stores[index], pairs];
    }));
    return () => {
      for (const relation of owners.relations.all) {
        const { store } = relation;
        if (!store.transient) restorePairs(relation, pairsByStore.get(store) ?? NO_PAIRS);
      }
    };
  },

  addToDigest({ relations = [] }, hasher) {
    for (const { name, pairs } of relations) hasher.text(name).array(pairs);
  },

  listEntityFacts(state, add) {
    for (const { name, pairs } of state.relations ?? []) {
      let targets: string[] = [];
      for (let at = 0; at < pairs.length; at += 2) {
        targets.push(formatEntity(entityAt(state, pairs[at + 1])));
        if (pairs[at + 2] === pairs[at]) continue;
        add(pairs[at], name, targets.join(", "));
        targets = [];
      }
    }
  },
};

function checkRelation({ name, pairs }: RelationState, { components, living }: Reads): void {
  const tag = components.find((component) => component.name === name && !component.isClass);
  const mismatch = `the pairs of ${show(name)} do not fit its entities`;
  expect(tag?.fields.length === 0 && pairs.length % 2 === 0, mismatch);
  const { spans } = tag!;
  let sourceCount = 0;
  for (let at = 0; at < pairs.length; at += 2) {
    const source = pairs[at];
    const target = pairs[at + 1];
    const isNewSource = at === 0 || source > pairs[at - 2];
    const isInOrder = isNewSource || (source === pairs[at - 2] && target > pairs[at - 1]);
    expect(isInOrder && covers(spans, source) && covers(living, target), mismatch);
    if (isNewSource) sourceCount++;
  }
  expect(sourceCount === countRows(spans), mismatch);
}
