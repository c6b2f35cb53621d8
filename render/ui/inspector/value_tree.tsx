/** @jsxRuntime automatic */
/** @jsxImportSource preact */
/** Shows any value as a tree. Only expanded nodes are read, so cycles and huge values are cheap. */
import { type Entity, NO_ENTITY } from "@basalt/core";
import { inspect, messageOf } from "@basalt/core/support";
import { type ComponentChildren, type Context, createContext, Fragment } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { useGame } from "../read/game_scope.ts";
import { useWorld } from "../read/use_world.ts";
import { canExpand, contentsOf, type Entry, summaryOf, Verbatim } from "./contents.ts";

/** More entries than this are split into ranges. */
const MAX_ENTRIES = 100;
/** A value with more entries than this is read again only every `SLOW_SECONDS`. */
const LARGE_SIZE = 5000;
const SLOW_SECONDS = 0.5;

/** The handler for a click on an entity link. */
export const ShowEntity: Context<(entity: Entity) => void> = createContext((_: Entity) => {});

interface FieldsProps {
  readonly value: unknown;
  /** The fields that are declared to hold an entity. */
  readonly entityFields?: readonly string[];
  /** The values that contain this one, for detecting cycles. */
  readonly parents?: readonly unknown[];
  readonly range?: Range;
}

type Range = readonly [start: number, end: number];

/** The contents of a value or of a range of it: entries, or subranges if there are too many. */
export interface Listing {
  readonly size: number;
  readonly entries: readonly Entry[];
  readonly ranges: readonly Range[];
}

export function listEntries(value: unknown, [start, limit]: Range = [0, Infinity]): Listing {
  try {
    const { size, slice } = contentsOf(value);
    const end = Math.min(limit, size);
    if (end - start <= MAX_ENTRIES) return { size, entries: slice(start, end), ranges: [] };
    let step = MAX_ENTRIES;
    while (step * MAX_ENTRIES < end - start) step *= MAX_ENTRIES;
    const ranges: Range[] = [];
    for (let from = start; from < end; from += step) {
      ranges.push([from, Math.min(from + step, end)]);
    }
    return { size, entries: [], ranges };
  } catch (error) {
    return { size: 1, entries: [{ name: "unreadable", value: messageOf(error) }], ranges: [] };
  }
}

/** Shows the entries of a value, updated in every frame. */
export function LiveFields(props: FieldsProps): ComponentChildren {
  const isLarge = useRef(false);
  const listing = useWorld(() => listEntries(props.value, props.range), {
    every: isLarge.current ? SLOW_SECONDS : 0,
  });
  isLarge.current = listing.size > LARGE_SIZE;
  return <Fields {...props} listing={listing} />;
}

/** Shows the entries of a value as they were when it was read. */
export function Fields(props: FieldsProps & { readonly listing: Listing }): ComponentChildren {
  const { value, entityFields = [], parents = [], listing: { entries, ranges } } = props;
  const path = [...parents, value];
  if (entries.length + ranges.length === 0) return "{}";
  return (
    <span class="basalt-fields">
      <Punctuation text="{ " />
      {entries.map((entry, index) => (
        <Fragment key={keyOf(entry, index)}>
          {index > 0 && <Punctuation text=", " />}
          <span class="basalt-field">
            {entry.name ?? <Value value={entry.key} parents={path} />}
            {entry.name === undefined ? " => " : ": "}
            {entityFields.includes(entry.name!)
              ? <EntityLink entity={entry.value as Entity} />
              : <Value value={entry.value} parents={path} />}
          </span>
        </Fragment>
      ))}
      {ranges.map((range) => (
        <span key={range[0]} class="basalt-field">
          <Expander label={`${range[0]} to ${range[1] - 1}`}>
            <LiveFields value={value} parents={parents} range={range} />
          </Expander>
        </span>
      ))}
      <Punctuation text=" }" />
    </span>
  );
}

/** A stable key, so that expanded entries stay expanded when a Map's entries move. */
function keyOf({ name, key }: Entry, index: number): string {
  return name ?? (typeof key === "object" ? `#${index}` : `${typeof key} ${String(key)}`);
}

/** Punctuation is visible only where the fields are on one line. */
function Punctuation({ text }: { readonly text: string }): ComponentChildren {
  return <span class="basalt-punctuation">{text}</span>;
}

interface ValueProps {
  readonly value: unknown;
  readonly parents?: readonly unknown[];
}

export function Value({ value, parents = [] }: ValueProps): ComponentChildren {
  const { world } = useGame();
  // In a class, a handle is just a number. Show the number too, in case it is not a handle.
  if (inspect(world).isEntity(value)) {
    return [<EntityLink key="link" entity={value} />, ` (${value})`];
  }
  try {
    if (value instanceof Verbatim) return value.text;
    const summary = summaryOf(value);
    if (!canExpand(value)) return summary;
    if (parents.includes(value)) return `${summary} (circular)`;
    return (
      <Expander label={summary}>
        <LiveFields value={value} parents={parents} />
      </Expander>
    );
  } catch (error) {
    return `(unreadable: ${messageOf(error)})`;
  }
}

export function EntityLink({ entity }: { readonly entity: Entity }): ComponentChildren {
  const { world } = useGame();
  const show = useContext(ShowEntity);
  const label = inspect(world).labelOf(entity);
  if (entity === NO_ENTITY) return label;
  if (!world.isAlive(entity)) return `${label}, despawned`;
  // Not an anchor, which would change the page's address.
  return <button type="button" role="link" onClick={() => show(entity)}>{label}</button>;
}

interface ExpanderProps {
  readonly label: string;
  readonly children: ComponentChildren;
}

function Expander({ label, children }: ExpanderProps): ComponentChildren {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>{label}</button>
      {isOpen && children}
    </>
  );
}
