import { checkOptions, refuse } from "@basalt/core/support";
import { LoadedColumns, type LoaderPlace } from "../chunk/loaded_columns.ts";

/** The chunk columns that a `ChunkLoader` at this place would load. */
export interface NavigationArea {
  /** The x of its centre, in metres. */
  readonly x: number;
  /** The z of its centre. */
  readonly z: number;
  /** From 0 to 256 metres. */
  readonly radius: number;
}

/** A fixed list of areas, or a function that gives them as they are now. */
export type NavigationAreas = readonly NavigationArea[] | (() => readonly NavigationArea[]);

const ACTION = "bake navigation";
const AREA_FIELDS = ["x", "z", "radius"];
const MAX_RADIUS = 256;
/** As many as the widest bounded world has. */
const MAX_COLUMNS = 65_536;

/** Turns areas into chunk columns. */
export class AreaReader {
  readonly #source: (() => readonly NavigationArea[]) | undefined;
  #columns: LoadedColumns | undefined;

  constructor(areas: NavigationAreas | undefined) {
    if (typeof areas === "function") this.#source = areas;
    else if (areas !== undefined) this.#columns = columnsOf(placesOf(areas));
  }

  /** It gives the same object for as long as the areas stay in their columns. */
  read(): LoadedColumns {
    if (this.#source) {
      const places = placesOf(this.#source());
      if (!this.#columns?.hasPlaces(places)) this.#columns = columnsOf(places);
    }
    if (this.#columns) return this.#columns;
    throw new Error(
      `Cannot ${ACTION} for the whole of an endless world. Pass { areas } after the agent: ` +
        "a list of { x, z, radius }, or in a game () => loadedAreasOf(world)",
    );
  }
}

function placesOf(areas: readonly NavigationArea[]): LoaderPlace[] {
  if (!Array.isArray(areas)) refuse(ACTION, "areas", "a list of { x, z, radius }", areas);
  return areas.map((area) => {
    checkOptions(ACTION, area, AREA_FIELDS);
    const { x, z, radius } = area;
    if (!Number.isFinite(x)) refuse(ACTION, "an area's x", "a finite number", x);
    if (!Number.isFinite(z)) refuse(ACTION, "an area's z", "a finite number", z);
    if (!(typeof radius === "number" && radius >= 0 && radius <= MAX_RADIUS)) {
      refuse(ACTION, "an area's radius", `from 0 to ${MAX_RADIUS}`, radius);
    }
    return LoadedColumns.placeOf(x, z, radius);
  });
}

function columnsOf(places: readonly LoaderPlace[]): LoadedColumns {
  const loaded = new LoadedColumns(places);
  if (loaded.columns.length <= MAX_COLUMNS) return loaded;
  throw new RangeError(
    `Cannot ${ACTION} for ${loaded.columns.length} chunk columns: the limit is ${MAX_COLUMNS}`,
  );
}
