/**
 * The page's `?server=` and `?name=`. A game can be a client only from its start, so going online or
 * back loads the page again.
 *
 * @module
 */

export interface Destination {
  /** The server's address as the player typed it, or `undefined` for playing alone. */
  readonly server: string | undefined;
  readonly name: string;
}

export function currentDestination(): Destination {
  const query = new URLSearchParams(location.search);
  return { server: query.get("server")?.trim(), name: query.get("name") ?? "" };
}

/** Leaves the rest of the query, such as `?seed=`, as it is. */
export function goTo({ server, name }: Destination): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries({ server, name })) {
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  // With a fragment, going to the same address again would load nothing.
  url.hash = "";
  location.assign(url);
}
