/** These functions run in the browser, from their text: see `loading_screen.ts`. */
import type { Progress } from "./downloads.ts";

export const PANEL_STYLES: string = `
#basalt-loading, #basalt-loading :not(style) { all: revert; box-sizing: border-box; }
#basalt-loading [hidden], #basalt-loading[hidden] { display: none; }
#basalt-loading {
  position: fixed; inset: 0; z-index: 2147483647; display: flex; padding: 12px; pointer-events: none;
  color: #fff; font: 16px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums;
  text-align: center;
}
:root:has(> #basalt-loading[data-page=empty])::before {
  content: ""; position: fixed; inset: 0; z-index: -1; background: #10141c;
}
#basalt-loading > div {
  display: flex; flex-direction: column; gap: 10px; width: min(420px, 100%); max-height: 100%;
  margin: auto; padding: 16px 20px; border-radius: 12px; background: #1b2230;
}
#basalt-loading[data-page=filled] > div { margin-bottom: 0; }
#basalt-loading > [role=alert], #basalt-loading button { pointer-events: auto; }
#basalt-loading strong { font-size: 18px; }
#basalt-loading p { margin: 0; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; }
#basalt-loading progress { flex: none; width: 100%; height: 20px; accent-color: #ffc845; color-scheme: dark; }
#basalt-loading button {
  min-height: 44px; margin: 0 4px; padding: 0 24px; border: 0; border-radius: 10px; cursor: pointer;
  color: #1c1503; font: inherit; font-weight: 600; background: #ffc845;
}
#basalt-loading button + button { color: #fff; background: #344058; }`;

export interface Panel {
  showProgress(progress: Progress): void;
  /** Shows the first error that it is given, even after `remove`. */
  showError(error: unknown): void;
  /** Over a page with content, it stays at the bottom, and hides while it has nothing to say. */
  fitPage(hasContent: boolean): void;
  isShown(): boolean;
  remove(): void;
}

export function addPanel(styles: string): Panel {
  const STALL_MS = 15_000;
  function add<Tag extends keyof HTMLElementTagNameMap>(
    parent: HTMLElement,
    tag: Tag,
    textContent = "",
  ): HTMLElementTagNameMap[Tag] {
    return parent.appendChild(Object.assign(document.createElement(tag), { textContent }));
  }
  // Outside the body, which may not exist yet, and which a game may fill as it likes.
  const root = add(document.documentElement, "div");
  root.id = "basalt-loading";
  add(root, "style", styles);
  const box = add(root, "div");
  const title = add(box, "strong", "Loading");
  const bar = add(box, "progress");
  const detail = add(box, "p");
  const buttons = add(box, "div");
  const retry = add(buttons, "button", "Retry");
  const close = add(buttons, "button", "Close");
  bar.ariaLabel = "Loading";
  retry.onclick = () => location.reload();
  close.onclick = remove;

  let progress: Progress = { received: 0, total: undefined, isDownloading: false };
  let failure: string | undefined;
  let isPageFilled = false;
  let stallTimer: ReturnType<typeof setTimeout> | undefined;

  function render(isStalled = false): void {
    const hasFailed = failure !== undefined;
    const { received, total, isDownloading } = progress;
    root.dataset.page = isPageFilled ? "filled" : "empty";
    root.hidden = isPageFilled && !hasFailed && !isDownloading;
    box.role = hasFailed ? "alert" : null;
    title.textContent = hasFailed ? "The game could not start" : "Loading";
    detail.textContent = failure ?? describeProgress(progress, isStalled);
    bar.hidden = hasFailed;
    if (isDownloading && total) bar.value = received / total;
    else bar.removeAttribute("value");
    buttons.hidden = !hasFailed && !isStalled;
    close.hidden = !hasFailed || !isPageFilled;
    clearTimeout(stallTimer);
    if (!hasFailed && !isStalled) stallTimer = setTimeout(() => render(true), STALL_MS);
  }

  function remove(): void {
    clearTimeout(stallTimer);
    failure = undefined;
    root.remove();
  }

  render();
  return {
    showProgress(next) {
      progress = next;
      if (failure === undefined) render();
    },
    showError(error) {
      if (failure !== undefined) return;
      failure = error instanceof Error && error.message ? error.message : String(error);
      render();
      document.documentElement.append(root);
      if (!isPageFilled) retry.focus();
    },
    fitPage(hasContent) {
      isPageFilled = hasContent;
      render();
    },
    isShown: () => root.isConnected && !root.hidden,
    remove,
  };
}

/** Such as "0.4 of 1.2 MB". */
export function describeProgress(progress: Progress, isStalled: boolean): string {
  const { received, total, isDownloading } = progress;
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  const amount = total ? `${megabytes(received)} of ${megabytes(total)}` : megabytes(received);
  const state = isDownloading ? `${amount} MB` : "Starting…";
  return isStalled ? `${state}\nThis is taking longer than usual.` : state;
}
