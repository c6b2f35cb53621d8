import { useLayoutEffect, useMemo } from "preact/hooks";

const FRAME_MS = 1000 / 60;
const MAX_REST_MS = 100;

/**
 * Runs slow work in animation frames, without starving the page. A request replaces the one that is
 * waiting, and after a job the page gets as much time as the job took.
 */
export class PacedJob {
  readonly #page = document.defaultView!;
  #waiting: (() => void) | undefined;
  #request = 0;
  #restMs = 0;
  #lastTime: number | undefined;

  request(job: () => void): void {
    if (!this.#waiting) this.#requestFrame();
    this.#waiting = job;
  }

  cancel(): void {
    this.#page.cancelAnimationFrame(this.#request);
    this.#waiting = this.#lastTime = undefined;
  }

  #requestFrame(): void {
    this.#request = this.#page.requestAnimationFrame((time) => this.#runFrame(time));
  }

  #runFrame(time: number): void {
    // The first frame after a job counts as a usual one, since its delta includes the job itself.
    this.#restMs -= Math.max(FRAME_MS, time - (this.#lastTime ?? time));
    this.#lastTime = time;
    if (this.#restMs > 0) return this.#requestFrame();
    const job = this.#waiting!;
    this.#waiting = this.#lastTime = undefined;
    const start = performance.now();
    job();
    this.#restMs = Math.min(performance.now() - start, MAX_REST_MS);
  }
}

/** Returns a paced job that is cancelled when the widget is removed, or `subject` changes. */
export function usePacedJob(subject: unknown): PacedJob {
  const job = useMemo(() => new PacedJob(), [subject]);
  useLayoutEffect(() => () => job.cancel(), [job]);
  return job;
}
