/** These functions run in the browser, from their text: see `client.ts`. */

/** What `@basalt/ui` finds on the page, to keep a game's state across a reload. */
interface DevPage {
  /** Stays the same across the reloads that the server causes, and across no other. */
  readonly visitId: string;
  /** The page waits for these before such a reload. */
  readonly beforeReload: Set<() => Promise<void>>;
}

/** Gives a function that reloads the page once its games have stored their state, or else rejects. */
export function prepareReloads(): () => Promise<void> {
  const KEY = `basalt visit ${location.pathname}`;
  const visitId = sessionStorage.getItem(KEY) ?? crypto.randomUUID();
  // So a reload that the user asks for finds none, and starts afresh.
  sessionStorage.removeItem(KEY);
  const page: DevPage = { visitId, beforeReload: new Set() };
  Reflect.set(globalThis, Symbol.for("basalt.devPage"), page);

  return async () => {
    await Promise.all([...page.beforeReload].map((store) => store()));
    sessionStorage.setItem(KEY, visitId);
    location.reload();
  };
}
