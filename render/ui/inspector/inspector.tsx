/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { messageOf } from "@basalt/core/support";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Content } from "../read/content.ts";
import { useGame } from "../read/game_scope.ts";
import { useWorld } from "../read/use_world.ts";
import { useHotkey } from "../shell/hotkey.ts";
import { EntitiesPanel } from "./entities_panel.tsx";
import { EventsPanel, ResourcesPanel, SystemsPanel } from "./panels.tsx";
import { download, recorders, startRecording } from "./recording.ts";
import { stepOnce } from "./step_once.ts";
import { useInspectorStyles } from "./styles.ts";

const PANELS = {
  Entities: EntitiesPanel,
  Resources: ResourcesPanel,
  Events: EventsPanel,
  Systems: SystemsPanel,
};

/** Props of {@linkcode Inspector}. */
export interface InspectorProps {
  /** The code of the key that shows and hides it. By default `Backquote`. */
  readonly hotkey?: string;
  /** Whether it is shown at first. */
  readonly open?: boolean;
}

/** An overlay of the game's entities, resources, events and timings. While hidden it only waits for its key. */
export function Inspector(
  { hotkey = "Backquote", open = false }: InspectorProps,
): Content {
  const [isOpen, setOpen] = useState(open);
  useHotkey(hotkey, () => setOpen(!isOpen));
  return isOpen && <Overlay onClose={() => setOpen(false)} />;
}

function Overlay({ onClose }: { readonly onClose: () => void }): Content {
  useInspectorStyles();
  useLayoutEffect(() => {
    if (document.pointerLockElement) document.exitPointerLock();
  }, []);
  const [shown, setShown] = useState<keyof typeof PANELS>("Entities"), Panel = PANELS[shown];
  return (
    <aside class="basalt-inspector" aria-label="Inspector">
      <Toolbar onClose={onClose} />
      <div class="basalt-row" role="tablist">
        {(Object.keys(PANELS) as (keyof typeof PANELS)[]).map((name) => (
          <button
            type="button"
            role="tab"
            key={name}
            aria-selected={name === shown}
            onClick={() => setShown(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <Panel />
    </aside>
  );
}

function Toolbar({ onClose }: { readonly onClose: () => void }): Content {
  const game = useGame(), [problem, setProblem] = useState("");
  const { tick, paused, recorder, isRecording } = useWorld((world) => ({
    tick: world.tick,
    paused: world.clock.paused,
    recorder: recorders.get(game),
    isRecording: recorders.get(game)?.active,
  }));
  const button = (label: string, act: () => void): Content => {
    function onClick(): void {
      try {
        act();
        setProblem("");
      } catch (error) {
        setProblem(messageOf(error));
      }
    }
    return <button type="button" onClick={onClick}>{label}</button>;
  };
  return (
    <>
      <div class="basalt-row">
        <span>Tick {tick}</span>
        {paused ? button("Resume", () => game.resume()) : button("Pause", () => game.pause())}
        {button("Step", () => stepOnce(game))}
        {!isRecording && button("Record", () => startRecording(game))}
        {recorder && button("Download recording", () => download(recorder.bytes(), "game.basalt"))}
        {button("Close", onClose)}
      </div>
      {problem && <pre role="alert">{problem}</pre>}
    </>
  );
}
