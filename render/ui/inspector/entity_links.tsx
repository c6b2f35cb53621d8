/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type Entity, isTransient } from "@basalt/core";
import type { ComponentChildren } from "preact";
import { EntityLink, Value } from "./value_tree.tsx";

/** More entities than this are shown as an expandable list. */
const MAX_LINES = 10;

interface EntityLinksProps {
  /** What goes before each link. */
  readonly label: string;
  /** What goes before the expandable list, if that differs. */
  readonly listLabel?: string;
  readonly entities: readonly (Entity | undefined)[];
}

/** Shows a line with a link for each entity. */
export function EntityLinks(props: EntityLinksProps): ComponentChildren {
  const { label, listLabel = label, entities } = props;
  // The parts of a model would push the components out of view.
  const isModel = entities.length > 1 && entities.every((entity) => isTransient(entity!));
  if (isModel || entities.length > MAX_LINES) {
    return (
      <p>
        {listLabel} <Value value={entities} />
      </p>
    );
  }
  return entities.map((entity) =>
    entity !== undefined && (
      <p key={entity}>
        {label} <EntityLink entity={entity} />
      </p>
    )
  );
}
