/** What players can carry. */

export interface ItemKind {
  readonly label: string;
  /** Whether `use` builds the block of the same name. */
  readonly isBlock?: true;
  /** What it does to a zombie. Anything else does 2. */
  readonly damage?: number;
  /** The grade of a pickaxe. A higher one digs faster, and digs harder ore. */
  readonly tier?: number;
  readonly heals?: number;
  /** Whether a player keeps it on dying. */
  readonly isTool?: true;
}

const KINDS = {
  dirt: { label: "Dirt", isBlock: true },
  sand: { label: "Sand", isBlock: true },
  log: { label: "Log", isBlock: true },
  planks: { label: "Planks", isBlock: true },
  stone: { label: "Stone", isBlock: true },
  bricks: { label: "Bricks", isBlock: true },
  glass: { label: "Glass", isBlock: true },
  torch: { label: "Torch", isBlock: true },
  chest: { label: "Chest", isBlock: true },
  coal: { label: "Coal" },
  iron: { label: "Iron" },
  gold: { label: "Gold" },
  arrow: { label: "Arrow" },
  apple: { label: "Apple", heals: 6 },
  golden_apple: { label: "Golden apple", heals: 20 },
  wooden_pickaxe: { label: "Wooden pickaxe", isTool: true, tier: 1 },
  stone_pickaxe: { label: "Stone pickaxe", isTool: true, tier: 2 },
  iron_pickaxe: { label: "Iron pickaxe", isTool: true, tier: 3 },
  wooden_sword: { label: "Wooden sword", isTool: true, damage: 5 },
  stone_sword: { label: "Stone sword", isTool: true, damage: 7 },
  iron_sword: { label: "Iron sword", isTool: true, damage: 12 },
  bow: { label: "Bow", isTool: true },
} satisfies Record<string, ItemKind>;

export type Item = keyof typeof KINDS;
export type Counts = Partial<Record<Item, number>>;

export const ITEMS: Readonly<Record<Item, ItemKind>> = KINDS;
export const ITEM_NAMES = Object.keys(ITEMS) as Item[];

/** The most of one item that an inventory holds. */
export const MAX_COUNT = 999;

export function entriesOf(counts: Counts): [item: Item, count: number][] {
  return Object.entries(counts) as [Item, number][];
}

/** What a player or a chest holds. */
export class Inventory {
  constructor(readonly counts: Counts = {}) {}

  /** What it has any of, oldest first. For a player, this is the hotbar. */
  get items(): Item[] {
    return Object.keys(this.counts) as Item[];
  }

  count(item: Item): number {
    return this.counts[item] ?? 0;
  }

  roomFor(item: Item): number {
    return MAX_COUNT - this.count(item);
  }

  /** Adds as many as fit, and returns how many that was. */
  add(item: Item, count: number): number {
    const added = Math.min(count, this.roomFor(item));
    if (added > 0) this.counts[item] = this.count(item) + added;
    return added;
  }

  /** Removes that many, or returns false and removes none. */
  remove(item: Item, count: number): boolean {
    const left = this.count(item) - count;
    if (left < 0) return false;
    if (left === 0) delete this.counts[item];
    else this.counts[item] = left;
    return true;
  }
}
