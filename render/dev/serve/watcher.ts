import { ancestorsOf, tryStat } from "../support/files.ts";

/** How long an editor gets to finish a save of several steps. */
const DEBOUNCE_MS = 40;

/**
 * Calls back when something in some folders may have changed. Watching a file would not do, since an
 * editor that saves by renaming puts a new file in the old one's place.
 */
export class Watcher {
  #watcher: Deno.FsWatcher | undefined;
  #identity: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onChange: () => void) {}

  /**
   * Replaces what is watched, and says whether the set changed. For a folder that is missing, it
   * watches the nearest one above.
   */
  watch(wanted: readonly string[]): boolean {
    const nearest = [...new Set(wanted)].map((path) =>
      ancestorsOf(path).find((folder) => tryStat(folder)?.isDirectory())!
    );
    const folders = [...new Set(nearest)].sort();
    // A folder that was removed and made again is another one.
    const identity = folders.map((path) => `${path} ${tryStat(path)?.birthtimeMs}`).join("\n");
    if (identity === this.#identity) return false;
    this.#watcher?.close();
    this.#watcher = this.#identity = undefined;
    this.#listen(this.#watcher = Deno.watchFs(folders, { recursive: false }));
    this.#identity = identity;
    return true;
  }

  async #listen(watcher: Deno.FsWatcher): Promise<void> {
    for await (const { kind } of watcher) {
      if (kind === "access" || this.#timer !== undefined) continue;
      this.#timer = setTimeout(() => {
        this.#timer = undefined;
        this.onChange();
      }, DEBOUNCE_MS);
    }
  }
}
