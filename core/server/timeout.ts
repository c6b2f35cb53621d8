/** A game's own asynchronous hook did not finish in time. */
export class TimeoutError extends Error {}

/** Waits for a hook, but not beyond `seconds` or once `signal` aborts. */
export function withTimeout<T>(
  result: Promise<T>,
  seconds: number,
  signal: AbortSignal,
): Promise<T> {
  const { promise, resolve, reject } = Promise.withResolvers<T>();
  const abort = (): void => reject(signal.reason);
  const timer = setTimeout(
    () => reject(new TimeoutError(`it did not finish in ${seconds} s`)),
    seconds * 1000,
  );
  signal.addEventListener("abort", abort);
  if (signal.aborted) abort();
  result.then(resolve, reject);
  return promise.finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  });
}
