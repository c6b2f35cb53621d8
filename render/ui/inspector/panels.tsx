/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { inspect, stateTypesOf } from "@basalt/core/support";
import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useFrame, useGame } from "../read/game_scope.ts";
import { useWorld } from "../read/use_world.ts";
import { Fields, listEntries, LiveFields } from "./value_tree.tsx";

const MAX_EVENTS = 100;

export function ResourcesPanel(): ComponentChildren {
  const { world } = useGame();
  const tools = inspect(world);
  const states = useWorld(tools.states);
  const resources = useWorld(tools.resources);
  const [opened, setOpened] = useState<string[]>([]);
  const types = stateTypesOf(world, "resources");
  return (
    <div class="basalt-list">
      {[...states].map(([set, state]) => <p key={set}>{set}: {state}</p>)}
      {resources.map((resource) => {
        const name = tools.nameOf(resource);
        const field = types.has(name) ? { typeName: name, path: [] } : undefined;
        const isOpen = opened.includes(name);
        const toggle = (): void =>
          setOpened(isOpen ? opened.filter((other) => other !== name) : [...opened, name]);
        return (
          <Fragment key={name}>
            <button type="button" aria-pressed={isOpen} onClick={toggle}>{name}</button>
            {isOpen && <pre><LiveFields value={resource} field={field} /></pre>}
          </Fragment>
        );
      })}
    </div>
  );
}

export function EventsPanel(): ComponentChildren {
  const { world } = useGame();
  // Store elements rather than data, because Preact does not re-render an identical element.
  const [lines, setLines] = useState<ComponentChildren[]>([]);
  const count = useRef(0);
  useFrame(({ events }) => {
    if (events.length === 0) return;
    const { nameOf } = inspect(world);
    const added = events.slice(-MAX_EVENTS).reverse().map((event) => (
      <Fragment key={count.current++}>
        {world.tick} {nameOf(event)} <Fields value={event} listing={listEntries(event)} />
      </Fragment>
    ));
    setLines((earlier) => [...added, ...earlier].slice(0, MAX_EVENTS));
  });
  if (lines.length === 0) return <pre>No event since this was opened.</pre>;
  const separated = lines.flatMap((line, index) => index > 0 ? ["\n", line] : line);
  return <pre class="basalt-events">{separated}</pre>;
}

export function SystemsPanel(): ComponentChildren {
  const { profiler } = useGame();
  useLayoutEffect(() => {
    if (profiler.enabled) return;
    profiler.reset();
    profiler.enabled = true;
    return () => void (profiler.enabled = false);
  }, [profiler]);
  const timings = useWorld(() => profiler.timings(), { every: 0.5 });
  return (
    <div class="basalt-list">
      <table>
        <thead>
          <tr>
            {["System", "Calls", "Mean ms", "Max ms"].map((title) => <th key={title}>{title}</th>)}
          </tr>
        </thead>
        <tbody>
          {timings.map(({ system, schedule, calls, totalMs, maxMs }, index) => (
            <tr key={index}>
              <td title={schedule}>{system}</td>
              <td>{calls}</td>
              <td>{(totalMs / calls).toFixed(3)}</td>
              <td>{maxMs.toFixed(1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
