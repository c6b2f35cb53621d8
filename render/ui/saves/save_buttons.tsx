/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { messageOf } from "@basalt/core/support";
import { useState } from "preact/hooks";
import { Dialog } from "../dialog/dialog.tsx";
import type { Content } from "../read/content.ts";
import type { SaveSlot } from "./save_slot.ts";

interface Question {
  readonly title: string;
  readonly text: string;
  /** The label of the confirming button. */
  readonly label: string;
  readonly act: () => unknown;
}

/** The menu's controls for saving and loading. */
export interface SaveButtons {
  /** The Save and Load buttons, and the result of the last one used. */
  readonly buttons: Content;
  /** The confirmation dialog, while it is open. */
  readonly question: Content;
  /** Runs an action that ends this run, after asking for confirmation if progress would be lost. */
  confirmDiscard(label: string, act: () => void): void;
  /** Runs an action that replaces the automatic save, after asking for confirmation. */
  confirmNewGame(act: () => void): void;
}

/** Without a slot there are no buttons, and `confirmDiscard` does not ask. */
export function useSaveButtons(slot: SaveSlot | undefined): SaveButtons {
  const [message, setMessage] = useState("");
  const [question, setQuestion] = useState<Question | undefined>(undefined);

  async function reportErrors(job: () => unknown): Promise<void> {
    try {
      await job();
    } catch (error) {
      setMessage(messageOf(error));
    }
  }

  function confirmDiscard(label: string, act: () => void): void {
    if (!slot?.hasUnsavedProgress) return act();
    const text = "What you have done since you last saved will be lost.";
    setQuestion({ title: "Discard your progress?", text, label: `${label} anyway`, act });
  }

  function confirmNewGame(act: () => void): void {
    const text = "Your saved game will be replaced, and cannot be brought back.";
    setQuestion({ title: "Start a new game?", text, label: "Replace it", act });
  }

  async function save(slot: SaveSlot): Promise<void> {
    const act = (): Promise<void> => slot.save().then(() => setMessage("Saved."));
    if (!await slot.containsOtherRun()) return act();
    const text = "This browser holds a save from another game. It will be lost.";
    setQuestion({ title: "Replace the save?", text, label: "Replace", act });
  }

  async function load(slot: SaveSlot): Promise<void> {
    const bytes = await slot.read();
    if (!bytes) return setMessage("Nothing has been saved in this browser yet.");
    confirmDiscard("Load", () => {
      slot.load(bytes);
      setMessage("Loaded.");
    });
  }

  function answer(act?: () => unknown): void {
    setQuestion(undefined);
    if (act) reportErrors(act);
  }

  return {
    confirmDiscard,
    confirmNewGame,
    buttons: slot && (
      <>
        <div class="basalt-row">
          <button type="button" onClick={() => reportErrors(() => save(slot))}>Save</button>
          <button type="button" onClick={() => reportErrors(() => load(slot))}>Load</button>
        </div>
        {message && <p role="status">{message}</p>}
      </>
    ),
    question: question && (
      <Dialog title={question.title} onClose={() => answer()}>
        <p>{question.text}</p>
        <div class="basalt-row">
          <button type="button" onClick={() => answer()}>Cancel</button>
          <button type="button" onClick={() => answer(question.act)}>{question.label}</button>
        </div>
      </Dialog>
    ),
  };
}
