/**
 * What a built page shows until its game is there. The script is made of the text of the functions in
 * `INLINED_FUNCTIONS`, so they can use each other by name, and nothing else outside themselves.
 */
import type { Site } from "../output.ts";
import { contentOfPage, watchContent } from "./content.ts";
import { countBytes, watchDownloads } from "./downloads.ts";
import { addPanel, describeProgress, PANEL_STYLES } from "./panel.ts";

const INLINED_FUNCTIONS = [
  runLoadingScreen,
  contentOfPage,
  watchContent,
  watchDownloads,
  countBytes,
  addPanel,
  describeProgress,
];

/** A smaller file arrives all at once, so it has no progress to show. */
export const SMALL_FILE_BYTES = 16_000;

/** The symbol of a global function that downloads scripts, while the loading screen is there. */
const DOWNLOAD_KEY = "basalt.download";

interface Settings {
  /** The script that the page runs. */
  readonly entry: string;
  /** The scripts to download at once. */
  readonly preload: readonly string[];
  /** A host that compresses a file does not say how long it is. */
  readonly sizes: readonly (readonly [name: string, bytes: number])[];
  readonly downloadKey: string;
  readonly styles: string;
}

/**
 * An expression that downloads scripts into the browser's cache, since `import()` reports no progress.
 * It does nothing once the game is on the page, or in a worker.
 */
export function downloadWithProgress(fileNames: readonly string[]): string {
  return `globalThis[Symbol.for("${DOWNLOAD_KEY}")]?.(${JSON.stringify(fileNames)})`;
}

export function loadingScript(entry: string, preload: readonly string[], site: Site): string {
  const sizes = [...site]
    .map(([name, bytes]) => [name, bytes.length] as const)
    .filter(([, size]) => size >= SMALL_FILE_BYTES);
  const settings: Settings = {
    entry,
    preload,
    sizes,
    downloadKey: DOWNLOAD_KEY,
    styles: PANEL_STYLES,
  };
  // A file's name must not end the element.
  const json = JSON.stringify(settings).replaceAll("<", "\\u003c");
  return `(() => {\n${INLINED_FUNCTIONS.join("\n")}\nrunLoadingScreen(${json});\n})();\n`;
}

function runLoadingScreen({ entry, preload, sizes, downloadKey, styles }: Settings): void {
  const baseUrl = new URL(".", document.baseURI);
  const loading = new AbortController();
  const { signal } = loading;
  const panel = addPanel(styles);
  const downloads = watchDownloads(baseUrl, new Map(sizes), panel.showProgress, signal);
  Reflect.set(globalThis, Symbol.for(downloadKey), downloads.preload);
  downloads.preload(preload);

  function finish(): void {
    loading.abort();
    Reflect.deleteProperty(globalThis, Symbol.for(downloadKey));
    panel.remove();
  }

  addEventListener("unhandledrejection", ({ reason }) => panel.showError(reason), { signal });
  addEventListener("error", ({ error, message, lineno }) => {
    // With no line it is the browser's own notice, such as one about a ResizeObserver.
    if (error || lineno > 0) panel.showError(error ?? message);
  }, { signal });

  // The page has been parsed, and the game's script has not yet run.
  document.addEventListener("readystatechange", () => {
    panel.fitPage(contentOfPage().length > 0);
    watchContent(finish, signal);
  }, { once: true });

  addEventListener("DOMContentLoaded", async () => {
    try {
      // This is the module that the page is running already, so it only waits for the outcome.
      await import(`./${entry}`);
    } catch (error) {
      // A game may have put up an empty canvas first. `play` shows its own errors.
      return setTimeout(() => {
        if (document.querySelector(".basalt-error")) return;
        panel.fitPage(contentOfPage().length > 0);
        panel.showError(error);
      });
    }
    // A game that draws on the page's own canvas adds nothing, but its player shows that it has begun.
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => panel.isShown() || finish(), { signal, capture: true });
    }
  }, { once: true });
}
