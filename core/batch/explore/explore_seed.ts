/**
 * What a worker does for one seed of `explore`. `input` and the result are structured-cloneable,
 * and hold only JSON values, so that any queue can carry them.
 */
export function exploreSeed(
  _moduleExports: Record<string, unknown>,
  _seed: number | string,
  _input: unknown,
): Promise<unknown> {
  return Promise.resolve({});
}
