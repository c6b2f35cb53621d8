/**
 * A browser has one secret for a server, and yet each of its open tabs is a player of its own. So a
 * tab takes a number, and holds a lock on it until it closes.
 *
 * @module
 */
import { playerSecret } from "@basalt/core/net";
import { readFromTab, writeToTab } from "./tab_storage.ts";

/** A reloaded tab keeps its secret. A new tab gets the first one that no open tab has. */
export async function tabSecret(server: URL): Promise<string> {
  const key = `sandbox player at ${server.origin}`;
  const previous = readFromTab(key);
  // A page that is not secure has no locks. Its player then lasts as long as the tab.
  const suffix = await claimNumber(key, previous).catch(() => previous ?? String(Math.random()));
  writeToTab(key, suffix);
  return `${playerSecret(server)} ${suffix}`;
}

async function claimNumber(key: string, previous: string | undefined): Promise<string> {
  if (previous !== undefined && await tryLock(`${key} ${previous}`)) return previous;
  let number = 1;
  while (!await tryLock(`${key} ${number}`)) number++;
  return String(number);
}

/** Takes a lock for the life of the page, unless another page has it. */
function tryLock(name: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    navigator.locks.request(name, { ifAvailable: true }, (lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    }).catch(reject);
  });
}
