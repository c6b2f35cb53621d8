/**
 * What the tab keeps from one page load to the next. A browser may refuse storage or run out of it,
 * which must not stop the game.
 *
 * @module
 */

export function readFromTab(key: string): string | undefined {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value, or with `undefined` removes it, and says whether it could. */
export function writeToTab(key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
