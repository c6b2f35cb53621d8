/**
 * A **subset** is a copy of the points that pass one filter, with grids of its own. Searching one
 * costs nothing for the entities that the filter rejects, and needs no test of the filter. Making one
 * takes a pass over the matches, so it is put off while searching all the points is cheaper.
 *
 * No component comes or goes in a system's run, so a subset lasts that long. An observer's lasts for
 * one query.
 *
 * @module
 */
import type { Query } from "@basalt/core";
import { IndexedPoints } from "./indexed_points.ts";

const NONE = -1;
const MAX_SUBSETS = 32;

/** The largest subset that an observer makes before it has tried all the points. */
const MAX_SINGLE_USE_SUBSET = 256;

/** Testing a filter on a point takes about as long as copying this many into a subset. */
const FILTER_TEST_COST = 4;

class Subset extends IndexedPoints {
  matches: Query | undefined;
  /** The run that the rest describes. Until `isFiltered` is set, the points are not in use. */
  systemRun = NONE;
  matchCount = 0;
  /** How many points the run has tested the filter on, for want of this subset. */
  testCount = 0;
  /** The filter that the points were last selected by. */
  selectedBy: Query | undefined;
}

export class Subsets {
  readonly #all: IndexedPoints;
  /** In the order that they were first used. */
  readonly #subsets: Subset[] = [];
  /** That of the query in progress. */
  #current = new Subset();

  constructor(all: IndexedPoints) {
    this.#all = all;
  }

  /** Call it when the points that they were selected from are replaced. */
  expire(): void {
    for (const subset of this.#subsets) subset.systemRun = NONE;
  }

  /** Begins a query, and returns either the subset for `matches` or all the points. */
  choose(matches: Query, systemRun: number): IndexedPoints {
    if (this.#current.matches !== matches) this.#current = this.#find(matches);
    const subset = this.#current;
    if (subset.systemRun !== systemRun || systemRun === 0) {
      subset.systemRun = systemRun;
      subset.isFiltered = false;
      subset.matchCount = matches.count();
      subset.testCount = 0;
    }
    if (subset.isFiltered) return subset;
    const { matchCount, testCount } = subset;
    // A search for a few players must not pay for a grid over the crowd around it.
    const isFew = 2 * matchCount <= this.#all.points.count &&
      (systemRun !== 0 || matchCount <= MAX_SINGLE_USE_SUBSET);
    return isFew || testCount > matchCount ? this.select() : this.#all;
  }

  /** Whether the query in progress had better use its subset than test this many of all the points. */
  isCheaperThan(candidateCount: number): boolean {
    const { matchCount } = this.#current;
    const mostRejected = Math.min(candidateCount, this.#all.points.count - matchCount);
    return FILTER_TEST_COST * mostRejected > matchCount;
  }

  /** Records that the query in progress has tested its filter on a point. */
  countTest(): void {
    this.#current.testCount++;
  }

  /** Makes the subset for the query in progress. */
  select(): IndexedPoints {
    const subset = this.#current;
    subset.points.select(this.#all.points, subset.matches!.rows());
    subset.dropGrids(subset.selectedBy === subset.matches && subset.systemRun !== 0);
    subset.selectedBy = subset.matches;
    subset.isFiltered = true;
    return subset;
  }

  #find(matches: Query): Subset {
    const subsets = this.#subsets;
    for (let index = 0; index < subsets.length; index++) {
      if (subsets[index].matches === matches) return subsets[index];
    }
    // When all are in use, the oldest is replaced.
    const subset = subsets.length === MAX_SUBSETS ? subsets.shift()! : new Subset();
    subsets.push(subset);
    subset.matches = matches;
    subset.systemRun = NONE;
    return subset;
  }
}
