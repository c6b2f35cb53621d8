/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Entity } from "@basalt/core";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useReducer, useState } from "preact/hooks";
import { useGame } from "../read/game_scope.ts";
import { useAttempts } from "./attempts.tsx";
import { ChangesPanel } from "./changes_panel.tsx";
import { EntitiesPanel, type Selection } from "./entities_panel.tsx";
import { ErrorFreeArea } from "./error_free_area.tsx";
import { type Field, keyOfField } from "./field.ts";
import { FieldPane } from "./field_pane.tsx";
import { EventsPanel, ResourcesPanel, SystemsPanel } from "./panels.tsx";
import { interceptPresses } from "./picking.ts";
import type { Recording } from "./recording.ts";
import type { RecordingFiles } from "./recording_files.tsx";
import { useInspectorStyles } from "./styles.ts";
import { RecordingButtons, TimeBar } from "./toolbar.tsx";
import { SelectedField, ShowEntity } from "./value_tree.tsx";

const PANELS = {
  Entities: EntitiesPanel,
  Resources: ResourcesPanel,
  Changes: ChangesPanel,
  Events: EventsPanel,
  Systems: SystemsPanel,
};

type PanelName = keyof typeof PANELS;

interface OverlayProps extends Selection {
  readonly recording: Recording | undefined;
  readonly files: RecordingFiles;
  readonly hotkey: string;
  readonly onClose: () => void;
}

/** The open inspector. */
export function Overlay(props: OverlayProps): ComponentChildren {
  const { recording, files, selected, onSelect, hotkey, onClose } = props;
  const game = useGame();
  useInspectorStyles();
  useLayoutEffect(() => {
    if (document.pointerLockElement) document.exitPointerLock();
  }, []);
  const [, render] = useReducer((count: number, _: void) => count + 1, 0);
  const { attempt, alert } = useAttempts();
  const [shown, setShown] = useState<PanelName>("Entities");
  const [isFolded, setFolded] = useState(false);
  const [isPicking, setPicking] = useState(true);
  const [field, setField] = useState<Field | undefined>(undefined);
  const fieldKey = field && keyOfField(field);
  const fieldSelection = useMemo(() => ({ key: fieldKey, select: setField }), [fieldKey]);

  function showEntity(entity: Entity): void {
    onSelect(entity);
    setShown("Entities");
    setFolded(false);
    setField(undefined);
  }

  useLayoutEffect(() => {
    if (!isPicking) return;
    return interceptPresses(game, (findEntity) =>
      attempt(() => {
        const entity = findEntity();
        if (entity !== undefined) showEntity(entity);
      }));
  }, [game, isPicking]);

  /** Hotkeys ignore a focused input, but the scrubber takes no text. */
  function closeFromScrubber({ code, target, repeat }: KeyboardEvent): void {
    if (code === hotkey && !repeat && (target as HTMLInputElement).type === "range") onClose();
  }

  const Panel = PANELS[shown];
  return (
    <ErrorFreeArea>
      <aside
        class={isFolded ? "basalt-inspector basalt-folded" : "basalt-inspector"}
        aria-label="Inspector"
        onKeyDown={closeFromScrubber}
      >
        <TimeBar
          isFolded={isFolded}
          onFold={() => setFolded(!isFolded)}
          onHistory={() => render()}
          onClose={onClose}
        />
        {!isFolded && <RecordingButtons recording={recording} onFile={files.offer} />}
        {files.status}
        {alert}
        <ShowEntity.Provider value={showEntity}>
          <SelectedField.Provider value={fieldSelection}>
            <div class="basalt-body" hidden={isFolded}>
              <div class="basalt-panels">
                <Tabs shown={shown} onShow={setShown} />
                <Panel {...{ selected, onSelect, isPicking, setPicking }} />
              </div>
              {field && (
                <FieldPane
                  key={fieldKey}
                  field={field}
                  onClose={() => setField(undefined)}
                />
              )}
            </div>
          </SelectedField.Provider>
        </ShowEntity.Provider>
      </aside>
    </ErrorFreeArea>
  );
}

interface TabsProps {
  readonly shown: PanelName;
  readonly onShow: (name: PanelName) => void;
}

function Tabs({ shown, onShow }: TabsProps): ComponentChildren {
  return (
    <div class="basalt-row" role="tablist">
      {(Object.keys(PANELS) as PanelName[]).map((name) => (
        <button
          type="button"
          role="tab"
          key={name}
          aria-selected={name === shown}
          onClick={() => onShow(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
