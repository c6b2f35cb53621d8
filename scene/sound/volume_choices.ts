/** Remembers the volumes that the player chose, in the browser's local storage. */

const NAMES = ["master", "effects", "music", "interface"] as const;

export type VolumeName = typeof NAMES[number];

/** The fields of a `Volumes`. */
export type Levels = Record<VolumeName, number>;

/** Only the volumes that the player has moved, so that the others keep the game's defaults. */
type Choices = Partial<Levels>;

/** The parts of a browser's window that this uses. */
export interface Page {
  readonly location: { readonly pathname: string };
  readonly localStorage: Pick<Storage, "getItem" | "setItem">;
}

/** These outlast a restart or a hot reload even where storage is blocked. */
const choicesOfPages = new WeakMap<Page, Choices>();
const restored = new WeakSet<Levels>();

/** It acts once on each `Volumes`, so that it never undoes what the game sets later. */
export function restoreChoices(volumes: Levels, page: Page): void {
  if (restored.has(volumes)) return;
  restored.add(volumes);
  Object.assign(volumes, choicesOf(page));
}

export function choose(volumes: Levels, page: Page, name: VolumeName, level: number): void {
  volumes[name] = level;
  const choices = choicesOf(page);
  choices[name] = level;
  try {
    page.localStorage.setItem(keyOf(page), JSON.stringify(choices));
  } catch {
    // Storage is blocked or full, so the choice lasts only for this visit.
  }
}

function choicesOf(page: Page): Choices {
  if (!choicesOfPages.has(page)) choicesOfPages.set(page, readChoices(page));
  return choicesOfPages.get(page)!;
}

function readChoices(page: Page): Choices {
  try {
    const stored = JSON.parse(page.localStorage.getItem(keyOf(page)) ?? "{}");
    const isValid = (level: unknown) => typeof level === "number" && level >= 0 && level <= 1;
    const names = NAMES.filter((name) => isValid(stored[name]));
    return Object.fromEntries(names.map((name) => [name, stored[name]]));
  } catch {
    // Storage is blocked, or what it holds is damaged.
    return {};
  }
}

/** Games often share an origin, so each page has its own key. */
function keyOf(page: Page): string {
  return `basalt volumes ${page.location.pathname.replace(/index\.html$/, "")}`;
}
