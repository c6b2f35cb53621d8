/** A recording's frames, and where in them each step came. */
export class FrameList {
  /** Rows of a delta, and how many frames in a row had it. */
  rows: number[] = [];
  count = 0;
  /** Rows of a step's frame, and the wall seconds of that frame up to the step. */
  #steps: number[] = [];

  get stepCount(): number {
    return this.#steps.length / 2;
  }

  add(delta: number): void {
    const { rows } = this;
    if (rows.at(-2) === delta) rows[rows.length - 1]++;
    else rows.push(delta, 1);
    this.count++;
  }

  addStep(wallUsed: number): void {
    this.#steps.push(this.count - 1, wallUsed);
  }

  /** Keeps the first `count` frames. */
  truncate(count: number): void {
    const { rows } = this;
    let left = this.count - count;
    this.count = count;
    while (left > 0 && left >= rows.at(-1)!) {
      left -= rows.at(-1)!;
      rows.length -= 2;
    }
    if (left > 0) rows[rows.length - 1] -= left;
    while (this.#steps.at(-2)! >= count) this.#steps.length -= 2;
  }

  /**
   * Keeps the first `stepCount` steps, and shortens the last frame to end at the last of them. With
   * `keepsIdleFrames`, the frames up to the next step stay too.
   */
  truncateSteps(stepCount: number, keepsIdleFrames: boolean): void {
    const steps = this.#steps.slice(0, 2 * stepCount);
    let [frame = -1, delta = 0] = steps.slice(-2);
    const nextFrame = this.#steps[2 * stepCount];
    if (keepsIdleFrames && nextFrame > frame) [frame, delta] = [nextFrame, 0];
    this.truncate(Math.max(0, frame));
    if (frame >= 0) this.add(delta);
    this.#steps = steps;
  }

  copy(): FrameList {
    const copy = new FrameList();
    copy.rows = this.rows.slice();
    copy.count = this.count;
    copy.#steps = this.#steps.slice();
    return copy;
  }
}
