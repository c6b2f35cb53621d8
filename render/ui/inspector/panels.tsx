/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { inspect } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useFrame, useGame } from "../read/game_scope.ts";
import { useWorld } from "../read/use_world.ts";

const MAX_EVENTS = 100, MAX_TEXT = 2000;

export function ResourcesPanel(): ComponentChildren {
  const tools = inspect(useGame().world), states = useWorld(tools.states);
  const resources = useWorld(tools.resources), [opened, setOpened] = useState<string[]>([]);
  return (
    <div class="basalt-list">
      {[...states].map(([set, state]) => <p key={set}>{set}: {state}</p>)}
      {resources.map((resource) => {
        const name = tools.nameOf(resource), isOpen = opened.includes(name);
        const toggle = (): void =>
          setOpened(isOpen ? opened.filter((other) => other !== name) : [...opened, name]);
        return (
          <>
            <button type="button" aria-pressed={isOpen} onClick={toggle}>{name}</button>
            {isOpen && <Fields resource={resource} />}
          </>
        );
      })}
    </div>
  );
}

function Fields({ resource }: { readonly resource: object }): ComponentChildren {
  return <pre>{useWorld((world) => inspect(world).describe(resource).slice(0, MAX_TEXT))}</pre>;
}

export function EventsPanel(): ComponentChildren {
  const { world } = useGame(), [lines, setLines] = useState<string[]>([]);
  useFrame(({ events }) => {
    if (events.length === 0) return;
    const { nameOf, describe } = inspect(world);
    const added = events.slice(-MAX_EVENTS).reverse()
      .map((event) => `${world.tick} ${nameOf(event)} ${describe(event).slice(0, MAX_TEXT)}`);
    setLines((earlier) => [...added, ...earlier].slice(0, MAX_EVENTS));
  });
  return <pre>{lines.join("\n") || "No event since this was opened."}</pre>;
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
  );
}
