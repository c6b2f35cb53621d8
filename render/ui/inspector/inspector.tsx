/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Entity } from "@basalt/core";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Content } from "../read/content.ts";
import { useGame } from "../read/game_scope.ts";
import { useHotkey } from "../shell/hotkey.ts";
import { ErrorFreeArea } from "./error_free_area.tsx";
import { EntitiesPanel, type Selection } from "./entities_panel.tsx";
import { EventsPanel, ResourcesPanel, SystemsPanel } from "./panels.tsx";
import { dismissNotice, type Recording, useRecording } from "./recording.ts";
import { useInspectorStyles } from "./styles.ts";
import { RecordingBar, Toolbar } from "./toolbar.tsx";
import { ShowEntity } from "./value_tree.tsx";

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
  /** Whether it starts open. */
  readonly open?: boolean;
}

/**
 * An overlay that shows the game's entities, resources, events and timings. While closed, it only
 * listens for its hotkey and shows whether the game is being recorded.
 */
export function Inspector(
  { hotkey = "Backquote", open = false }: InspectorProps,
): Content {
  const game = useGame();
  const recording = useRecording(game);
  const [isOpen, setOpen] = useState(open);
  const [selected, onSelect] = useState<Entity | undefined>(undefined);
  function toggle(): void {
    if (isOpen && recording?.notice) dismissNotice(game);
    setOpen(!isOpen);
  }
  useHotkey(hotkey, toggle);
  if (isOpen) return <Overlay {...{ recording, selected, onSelect }} onClose={toggle} />;
  return recording && <Indicator recording={recording} />;
}

function Indicator({ recording }: { readonly recording: Recording }): Content {
  useInspectorStyles();
  const { recorder, isAutomatic, notice } = recording;
  // Players see the automatic indicator, so it is a small dot that does not cover the HUD.
  if (isAutomatic) {
    return recorder.active && (
      <div class="basalt-recording-dot" role="img" aria-label="Recording" />
    );
  }
  return (recorder.active || notice) && (
    <ErrorFreeArea>
      <RecordingBar recording={recording} />
    </ErrorFreeArea>
  );
}

interface OverlayProps extends Selection {
  readonly recording: Recording | undefined;
  readonly onClose: () => void;
}

function Overlay({ recording, selected, onSelect, onClose }: OverlayProps): Content {
  useInspectorStyles();
  useLayoutEffect(() => {
    if (document.pointerLockElement) document.exitPointerLock();
  }, []);
  const [shown, setShown] = useState<keyof typeof PANELS>("Entities");
  const Panel = PANELS[shown];
  function showEntity(entity: Entity): void {
    onSelect(entity);
    setShown("Entities");
  }
  return (
    <ErrorFreeArea>
      <aside class="basalt-inspector" aria-label="Inspector">
        <Toolbar recording={recording} onClose={onClose} />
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
        <ShowEntity.Provider value={showEntity}>
          <Panel selected={selected} onSelect={onSelect} />
        </ShowEntity.Provider>
      </aside>
    </ErrorFreeArea>
  );
}
