/**
 * The script that a served page has in place of the game's entry. It is made of the text of the
 * functions in `INLINED_FUNCTIONS`, so they can use each other by name, and nothing else outside themselves.
 */
import { replaceBanner, showErrorBanner, showStatusBanner } from "./client_banners.ts";
import { stacksOf, watchErrors } from "./client_errors.ts";
import { prepareReloads } from "./client_reload.ts";
import { connect } from "./client_socket.ts";
import type { Status } from "./messages.ts";

const INLINED_FUNCTIONS = [
  runPage,
  addImportMap,
  swapStylesheets,
  connect,
  prepareReloads,
  watchErrors,
  stacksOf,
  showErrorBanner,
  showStatusBanner,
  replaceBanner,
];

/**
 * Goes before the first line of a game's own scripts, and so runs after its packages have loaded.
 * By this count `@basalt/core` tells which tags only a replaced version of the game defined.
 */
export const OWN_CODE_PROLOGUE = 'globalThis[Symbol.for("basalt.codeRun")] ??= 1;';

/** The markup that replaces a game's entry script. */
export function clientScript(socketPath: string, page: string, styles: string): string {
  const call = `runPage(...${JSON.stringify([socketPath, page, styles])});`;
  return `<script>(() => {\n${INLINED_FUNCTIONS.join("\n")}\n${call}\n})()</script>`;
}

function runPage(socketPath: string, page: string, styles: string): void {
  const START_TIMEOUT_MS = 10_000;
  const CODE_RUN = Symbol.for("basalt.codeRun");
  // The default of 10 frames can all be the engine's.
  Reflect.set(Error, "stackTraceLimit", 100);
  const errors = watchErrors(connect(socketPath, applyStatus));
  const reloadWithState = prepareReloads();
  let code: Status["code"];
  let runs = 0;
  let isReloading = false;
  let running: Promise<unknown> = new Promise((resolve) =>
    addEventListener("DOMContentLoaded", resolve)
  );

  function reload(): void {
    if (isReloading) return;
    isReloading = true;
    reloadWithState().catch((cause) => {
      isReloading = false;
      const message = `Cannot keep the game's state across a reload (${cause}). ` +
        "Reload the page yourself to start afresh";
      errors.show(new Error(message, { cause }));
    });
  }

  async function run(url: string): Promise<void> {
    errors.clear();
    const codeRun = Reflect.get(globalThis, CODE_RUN);
    if (codeRun) Reflect.set(globalThis, CODE_RUN, codeRun + 1);
    try {
      // A browser runs each URL once, and an undone edit brings an old one back.
      await import(`./${url}&run=${++runs}`);
    } catch (error) {
      console.error(error);
      errors.show(error);
    }
  }

  function applyStatus(status: Status): void {
    const next = status.code;
    const hasNewLibraries = code && next && next.libraries !== code.libraries;
    if (status.page !== page || hasNewLibraries) return reload();
    errors.setProblem(status.problem);
    if (status.styles !== styles) swapStylesheets(styles = status.styles);
    if (!next || next.url === code?.url) return;
    // An entry that is still waiting, as for a click, would block every edit.
    const startTimer = code && setTimeout(reload, START_TIMEOUT_MS);
    if (!code) addImportMap(next.imports);
    code = next;
    running = running.then(() => {
      clearTimeout(startTimer);
      if (code === next) return run(next.url);
    });
  }
}

function addImportMap(imports: Record<string, string>): void {
  const entries = Object.entries(imports)
    .map(([name, url]) => [name, new URL(url, location.href).href]);
  document.head.append(Object.assign(document.createElement("script"), {
    type: "importmap",
    textContent: JSON.stringify({ imports: Object.fromEntries(entries) }),
  }));
}

function swapStylesheets(version: string): void {
  for (const old of document.querySelectorAll<HTMLLinkElement>("link[rel~=stylesheet]")) {
    const url = new URL(old.href, location.href);
    if (url.origin !== location.origin || old.dataset.stale) continue;
    url.searchParams.set("version", version);
    const replacement = Object.assign(old.cloneNode() as HTMLLinkElement, { href: url.href });
    replacement.onload = replacement.onerror = () => old.remove();
    old.dataset.stale = "true";
    old.after(replacement);
  }
}
