/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Entity, World } from "@basalt/core";
import { inspect, type Inspection } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useGame } from "../read/game_scope.ts";
import { useWorld } from "../read/use_world.ts";
import { EntityDetails } from "./entity_details.tsx";

const MAX_LISTED = 100;

export interface Selection {
  readonly selected: Entity | undefined;
  readonly onSelect: (entity: Entity | undefined) => void;
}

export interface Picking {
  /** Whether a click in the picture selects an entity, rather than reaching the game. */
  readonly isPicking: boolean;
  readonly setPicking: (isPicking: boolean) => void;
}

/** The list and the details scroll separately, so that neither can push the other out of view. */
export function EntitiesPanel(props: Selection & Picking): ComponentChildren {
  const { selected, onSelect, isPicking, setPicking } = props;
  const [search, setSearch] = useState("");
  const [withTransient, setWithTransient] = useState(false);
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
        <label title="A click in the picture selects an entity, and does not reach the game">
          <input type="checkbox" checked={isPicking} onChange={() => setPicking(!isPicking)} />
          pick
        </label>
      </div>
      <div class="basalt-entities">
        <Matches
          key={`${withTransient} ${search}`}
          {...{ search, withTransient, selected, onSelect }}
        />
        {selected !== undefined && (
          <section key={selected} class="basalt-details" aria-label="Selected entity">
            <EntityDetails entity={selected} />
          </section>
        )}
      </div>
    </>
  );
}

interface MatchesProps extends Selection {
  readonly search: string;
  readonly withTransient: boolean;
}

function Matches({ search, withTransient, selected, onSelect }: MatchesProps): ComponentChildren {
  const { world } = useGame();
  const found = useWorld(() => find(world, search, withTransient), { every: 0.25 });
  const listed = [...found].slice(0, MAX_LISTED);
  if (selected !== undefined && !listed.some(([entity]) => entity === selected)) {
    listed.unshift([selected, lineOf(inspect(world), selected, withTransient)]);
  }
  return (
    <div class="basalt-list">
      {listed.map(([entity, text]) => (
        <button
          type="button"
          key={entity}
          aria-pressed={entity === selected}
          onClick={() => onSelect(entity === selected ? undefined : entity)}
        >
          {text}
        </button>
      ))}
      {found.size === 0 && <p>No entity matches.</p>}
      {found.size > MAX_LISTED && <p>These are the first {MAX_LISTED}. Search to see others.</p>}
    </div>
  );
}

/** Finds entities whose label and components contain every word, up to `MAX_LISTED + 1`. */
function find(world: World, search: string, withTransient: boolean): Map<Entity, string> {
  const words = search.toLowerCase().split(/\s+/);
  const found = new Map<Entity, string>();
  const all = world.query();
  const inspection = inspect(world);
  (withTransient ? all : all.simulated()).eachUntil((entity) => {
    const text = lineOf(inspection, entity, withTransient);
    if (words.every((word) => text.toLowerCase().includes(word))) found.set(entity, text);
    return found.size > MAX_LISTED;
  });
  return found;
}

function lineOf(inspection: Inspection, entity: Entity, withTransient: boolean): string {
  const { labelOf, componentsOf, transientComponentsOf } = inspection;
  const hidden = ["Name", ...withTransient ? [] : transientComponentsOf(entity)];
  const components = componentsOf(entity).filter((name) => !hidden.includes(name));
  return `${labelOf(entity).replace("entity ", "")} ${components.join(", ")}`;
}
