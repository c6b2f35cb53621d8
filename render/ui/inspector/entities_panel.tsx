/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Entity, World } from "@basalt/core";
import { inspect } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useWorld } from "../read/use_world.ts";

const MAX_LISTED = 100;

export function EntitiesPanel(): ComponentChildren {
  const [search, setSearch] = useState(""), [withTransient, setWithTransient] = useState(false);
  const [chosen, setChosen] = useState<Entity | undefined>(undefined);
  return (
    <>
      <div class="basalt-row">
        <input
          type="search"
          placeholder="Name or component"
          aria-label="Search entities"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <label>
          <input
            type="checkbox"
            checked={withTransient}
            onChange={() => setWithTransient(!withTransient)}
          />
          transient
        </label>
      </div>
      {chosen !== undefined && <Values entity={chosen} />}
      <Matches
        key={`${withTransient} ${search}`}
        {...{ search, withTransient, chosen }}
        onChoose={setChosen}
      />
    </>
  );
}

function Values({ entity }: { readonly entity: Entity }): ComponentChildren {
  return <pre>{useWorld((world) => world.describe(entity))}</pre>;
}

interface MatchesProps {
  readonly search: string;
  readonly withTransient: boolean;
  readonly chosen: Entity | undefined;
  readonly onChoose: (entity: Entity | undefined) => void;
}

function Matches({ search, withTransient, chosen, onChoose }: MatchesProps): ComponentChildren {
  const found = useWorld((world) => find(world, search, withTransient), { every: 0.25 });
  return (
    <div class="basalt-list">
      {[...found].slice(0, MAX_LISTED).map(([entity, text]) => (
        <button
          type="button"
          key={entity}
          aria-pressed={entity === chosen}
          onClick={() => onChoose(entity === chosen ? undefined : entity)}
        >
          {text}
        </button>
      ))}
      {found.size === 0 && <p>No entity matches.</p>}
      {found.size > MAX_LISTED && <p>These are the first {MAX_LISTED}. Search to see others.</p>}
    </div>
  );
}

/** The entities whose label and components hold every word, up to one more than is listed. */
function find(world: World, search: string, withTransient: boolean): Map<Entity, string> {
  const words = search.toLowerCase().split(/\s+/), found = new Map<Entity, string>();
  const { labelOf, componentsOf } = inspect(world), all = world.query();
  (withTransient ? all : all.simulated()).eachUntil((entity) => {
    const components = componentsOf(entity).filter((name) => name !== "Name");
    const text = `${labelOf(entity).replace("entity ", "")} ${components.join(", ")}`;
    if (words.every((word) => text.toLowerCase().includes(word))) found.set(entity, text);
    return found.size > MAX_LISTED;
  });
  return found;
}
