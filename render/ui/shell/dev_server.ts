/** The page's interface to the dev server of `@basalt/dev`. The two packages share no code. */
import { delMany, get, keys, set } from "idb-keyval";

/** Must match `DevPage` in `@basalt/dev`. */
interface DevPage {
  /** Stays the same across reloads that the dev server triggers, but not across other reloads. */
  readonly visitId: string;
  /** The page awaits these callbacks before a reload that the dev server triggers. */
  readonly beforeReload: Set<() => Promise<void>>;
}

const KEY_PREFIX = "basalt reload ";
/** Stored values expire, because a page that is closed during a reload never deletes its own. */
const MAX_AGE_MS = 24 * 60 * 60 * 1000;

const slotCounts = new WeakMap<DevPage, number>();

function devPage(): DevPage | undefined {
  return Reflect.get(globalThis, Symbol.for("basalt.devPage"));
}

export function isServedForDevelopment(): boolean {
  return devPage() !== undefined;
}

/** One value that survives the reloads that the dev server triggers. */
export interface ReloadSlot<T> {
  /** Returns the value stored before the last reload. Later calls return `undefined`. */
  take(): Promise<T | undefined>;
  /** Stops storing the value. */
  close(): void;
}

/**
 * Stores the result of `getValue` before each reload, unless it is `undefined`. Slots are matched
 * by the order in which a page opens them. Returns `undefined` without the dev server.
 */
export function openReloadSlot<T>(getValue: () => T | undefined): ReloadSlot<T> | undefined {
  const page = devPage();
  if (!page) return undefined;
  const index = slotCounts.get(page) ?? 0;
  slotCounts.set(page, index + 1);
  const keyStart = `${KEY_PREFIX}${page.visitId} ${index} `;
  let isTaken = false;

  async function store(): Promise<void> {
    const value = getValue();
    if (value !== undefined) await set(`${keyStart}${Date.now()}`, value);
  }

  async function take(): Promise<T | undefined> {
    if (isTaken) return undefined;
    isTaken = true;
    const stored = (await keys()).map(String).filter((key) => key.startsWith(KEY_PREFIX));
    const own = stored.filter((key) => key.startsWith(keyStart));
    const value = own.length > 0 ? await get<T>(own.at(-1)!) : undefined;
    await delMany([...own, ...stored.filter(isExpired)]);
    return value;
  }

  page.beforeReload.add(store);
  return { take, close: () => page.beforeReload.delete(store) };
}

function isExpired(key: string): boolean {
  return Date.now() - Number(key.split(" ").at(-1)) > MAX_AGE_MS;
}

/** Asks the dev server for an error's source location. Without it, `answer` is never called. */
export function requestSourceLocation(
  error: unknown,
  stack: string,
  answer: (place: string) => void,
): void {
  const { CustomEvent } = document.defaultView!;
  document.dispatchEvent(new CustomEvent("basalt-stack", { detail: { error, stack, answer } }));
}
