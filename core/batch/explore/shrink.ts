/**
 * Shrinks a failing script by trying smaller ones, and keeping each that still has the same failure.
 * The order of the tries is fixed, so the result depends only on the script and the number of runs.
 *
 * @module
 */
import type { Move } from "./moves.ts";
import type { Run, Script } from "./runs.ts";

/** `play` is called at most `maxRuns` times, and never for more ticks than the best run has. */
export async function shrink(
  failing: Run,
  maxRuns: number,
  play: (script: Script) => Promise<Run>,
): Promise<Run> {
  const shrinker = new Shrinker(failing, maxRuns, play);
  await shrinker.shrink();
  return shrinker.best;
}

class Shrinker {
  runs = 0;

  constructor(
    public best: Run,
    readonly maxRuns: number,
    readonly play: (script: Script) => Promise<Run>,
  ) {}

  get #script(): Script {
    return this.best.script;
  }

  get #hasRuns(): boolean {
    return this.runs < this.maxRuns;
  }

  /** Goes from coarse to fine in all ways at once, since a shorter run makes each try cheaper. */
  async shrink(): Promise<void> {
    await this.#tryMoves([]);
    let before: Run;
    do {
      before = this.best;
      await this.#dropSources();
      await this.#saveEarlier();
      for (let parts = 2; this.#hasRuns; parts *= 2) {
        // Single ticks are worth trying only in a short run.
        if (parts <= Math.min(32, 2 * this.#script.ticks)) await this.#cutTime(parts);
        await this.#dropMoves(parts);
        await this.#mergeMoves(parts);
        if (parts >= 16 && parts >= this.#script.moves.length) break;
      }
      await this.#closeGaps();
    } while (this.best !== before && this.#hasRuns);
  }

  async #try(script: Script): Promise<boolean> {
    if (!this.#hasRuns) return false;
    this.runs++;
    const run = await this.play(script);
    if (run.finding?.key !== this.best.finding!.key) return false;
    if (!isSmaller(run.script, this.#script)) return false;
    this.best = run;
    return true;
  }

  async #tryMoves(moves: readonly Move[]): Promise<boolean> {
    return moves.length < this.#script.moves.length && await this.#try({ ...this.#script, moves });
  }

  /** Drops all use of one action or one class of event, the most used first. */
  async #dropSources(): Promise<void> {
    const groups = [...Map.groupBy(this.#script.moves, (move) => move.source)];
    if (groups.length < 2) return;
    for (const [source] of groups.sort(([, one], [, other]) => other.length - one.length)) {
      await this.#tryMoves(this.#script.moves.filter((move) => move.source !== source));
    }
  }

  async #dropMoves(parts: number): Promise<void> {
    const size = Math.ceil(this.#script.moves.length / parts);
    for (let start = 0; start < this.#script.moves.length && this.#hasRuns;) {
      if (!await this.#tryMoves(this.#script.moves.toSpliced(start, size))) start += size;
    }
  }

  /** Replaces a stretch of small turns with one turn, and of a stick's values with their mean. */
  async #mergeMoves(parts: number): Promise<void> {
    const size = Math.ceil(2 * this.#script.moves.length / parts);
    for (let start = 0; start < this.#script.moves.length && this.#hasRuns; start += size) {
      const { moves } = this.#script;
      const merged = moves.toSpliced(start, size, ...merge(moves.slice(start, start + size)));
      await this.#tryMoves(merged.sort((one, other) => one.tick - other.tick));
    }
  }

  async #cutTime(parts: number): Promise<void> {
    const size = Math.ceil(this.#script.ticks / parts);
    for (let start = 1; start + size <= this.#script.ticks && this.#hasRuns;) {
      if (!await this.#try(cut(this.#script, start, size))) start += size;
    }
  }

  /** Shortens the wait before each move, by as much as halving finds. */
  async #closeGaps(): Promise<void> {
    for (let index = 0; index < this.#script.moves.length && this.#hasRuns; index++) {
      const start = (this.#script.moves[index - 1]?.tick ?? 0) + 1;
      const gap = (): number => (this.#script.moves[index]?.tick ?? start) - start;
      for (let size = gap(); size >= 1; size = Math.min(gap(), size >> 1)) {
        await this.#try(cut(this.#script, start, size));
      }
    }
  }

  async #saveEarlier(): Promise<void> {
    for (let step = this.#script.saveAt ?? 0; step >= 1; step >>= 1) {
      const saveAt = this.#script.saveAt! - step;
      if (saveAt >= 0) await this.#try({ ...this.#script, saveAt });
    }
  }
}

function isSmaller(one: Script, other: Script): boolean {
  return one.moves.length < other.moves.length || one.ticks < other.ticks;
}

/** Takes out `size` ticks from `start` on. It leaves the end, in case the failure comes no sooner. */
function cut({ moves, ticks, saveAt }: Script, start: number, size: number): Script {
  const shift = (tick: number): number => tick < start ? tick : Math.max(start, tick - size);
  return {
    moves: moves.map((move) => {
      const tick = shift(move.tick);
      return { ...move, tick, length: shift(move.tick + move.length) - tick };
    }).filter(({ length }) => length > 0),
    ticks,
    saveAt: saveAt === undefined ? undefined : shift(saveAt + 1) - 1,
  };
}

function merge(moves: readonly Move[]): Move[] {
  const merged = moves.filter(({ kind }) => kind === "button" || kind === "event");
  for (const kind of ["delta", "value"]) {
    const groups = Map.groupBy(moves.filter((move) => move.kind === kind), (move) => move.source);
    for (const group of groups.values()) {
      const [first] = group;
      const last = group.at(-1)!;
      const sum = group.reduce((sum, { amount, length }) => sum + amount * length, 0);
      // The mean is over the ticks that had a value, so it stays within the axis's range.
      const length = group.reduce((sum, { length }) => sum + length, 0);
      if (kind === "delta") merged.push({ ...last, amount: sum });
      else merged.push(group.length === 1 ? first : { ...first, length, amount: sum / length });
    }
  }
  return merged;
}
