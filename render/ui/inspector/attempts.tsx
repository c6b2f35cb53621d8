/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

export interface Attempts {
  /** Runs an action, and shows its error instead of throwing it. */
  attempt(act: () => void): void;
  /** A button whose click is an attempt. */
  button(label: string, act: () => void, options?: ButtonOptions): ComponentChildren;
  /** Shows the error from the last attempt, if it failed. */
  readonly alert: ComponentChildren;
}

interface ButtonOptions {
  readonly disabled?: boolean;
  readonly title?: string;
}

/** Each attempt re-renders the widget, which therefore stays current after the frames have stopped. */
export function useAttempts(): Attempts {
  const [{ problem }, setOutcome] = useState({ problem: "" });
  function attempt(act: () => void): void {
    try {
      act();
      setOutcome({ problem: "" });
    } catch (error) {
      setOutcome({ problem: messageOf(error) });
    }
  }
  return {
    attempt,
    button: (label, act, options) => (
      <button
        type="button"
        {...options}
        onClick={() => attempt(act)}
      >
        {label}
      </button>
    ),
    alert: problem && <pre role="alert">{problem}</pre>,
  };
}
