/** What a page gets from `@basalt/dev`, when that serves it. The two packages share no code. */
import { delMany, get, keys, set } from "idb-keyval";

/** The other side is `DevPage` in `@basalt/dev`. */
interface DevPage {
  /** Stays the same across the reloads that the server causes, and across no other. */
  readonly visitId: string;
  /** The page waits for these before such a reload. */
  readonly beforeReload: Set<() => Promise<void>>;
}

const KEY_PREFIX = "basalt reload ";
/** A value is left behind if its page is closed before it has started again. */
const MAX_AGE_MS = 24 * 60 * 60 * 1000;

const slotCounts = new WeakMap<DevPage, number>();

function devPage(): DevPage | undefined {
  return Reflect.get(globalThis, Symbol.for("basalt.devPage"));
}

export function isServedForDevelopment(): boolean {
  return devPage() !== undefined;
}

/** One value that outlasts the reloads which the dev server causes. */
export interface ReloadSlot<T> {
  /** Gives what was stored before the last reload, the first time only. */
  take(): Promise<T | undefined>;
  /** Stores nothing more. */
  close(): void;
}

/**
 * Stores what `getValue` gives before each reload, unless that is `undefined`. Slots are matched by the
 * order in which a page opens them. There is none without the dev server.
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

/** Asks for an error's place in the game's own files. Without the dev server no answer comes. */
export function askForPlace(error: unknown, stack: string, answer: (place: string) => void): void {
  const { CustomEvent } = document.defaultView!;
  document.dispatchEvent(new CustomEvent("basalt-stack", { detail: { error, stack, answer } }));
}
