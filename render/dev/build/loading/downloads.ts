/** These functions run in the browser, from their text: see `loading_screen.ts`. */

/** Of all the downloads so far. */
export interface Progress {
  readonly received: number;
  /** `undefined` while a download of unknown length is under way. */
  readonly total: number | undefined;
  readonly isDownloading: boolean;
}

export interface Downloads {
  /** Downloads some of the site's files, each once. It leaves any failure for their import to report. */
  preload(names: readonly string[]): Promise<unknown>;
}

/** Measures every `fetch` until `signal` aborts, so that any loader's progress shows. */
export function watchDownloads(
  baseUrl: URL,
  sizes: ReadonlyMap<string, number>,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Downloads {
  const nativeFetch = globalThis.fetch;
  const active = new Set<{ remaining: number | undefined }>();
  const preloads = new Map<string, Promise<unknown>>();
  let received = 0;

  function report(): void {
    if (signal.aborted) return;
    let total: number | undefined = received;
    for (const { remaining } of active) {
      total = total === undefined || remaining === undefined ? undefined : total + remaining;
    }
    onProgress({ received, total, isDownloading: active.size > 0 });
  }

  function builtSizeOf(input: RequestInfo | URL): number | undefined {
    const url = new URL(input instanceof Request ? input.url : input, document.baseURI);
    if (!url.href.startsWith(baseUrl.href)) return undefined;
    return sizes.get(decodeURIComponent(url.pathname.slice(baseUrl.pathname.length)));
  }

  async function measure(input: RequestInfo | URL, pending: Promise<Response>): Promise<void> {
    const download = { remaining: undefined as number | undefined };
    try {
      download.remaining = builtSizeOf(input);
      active.add(download);
      report();
      const response = await pending;
      if (!response.ok) return;
      const length = response.headers.get("content-length");
      if (length && !response.headers.has("content-encoding")) {
        download.remaining ??= Number(length);
      }
      await countBytes(response.clone(), signal, (bytes) => {
        received += bytes;
        if (download.remaining) download.remaining = Math.max(0, download.remaining - bytes);
        report();
      });
    } catch {
      // Whoever called `fetch` gets the same error.
    } finally {
      active.delete(download);
      report();
    }
  }

  function measuredFetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
    const pending = nativeFetch(input, init);
    if (signal.aborted) return pending;
    measure(input, pending);
    // Another promise, so that a failure which the caller ignores is still an unhandled rejection.
    return pending.then();
  }

  function preloadFile(name: string): Promise<unknown> {
    if (!preloads.has(name)) {
      const bytes = measuredFetch(new URL(name, baseUrl)).then((response) =>
        response.arrayBuffer()
      );
      preloads.set(name, bytes.then(() => {}, () => {}));
    }
    return preloads.get(name)!;
  }

  globalThis.fetch = measuredFetch;
  signal.addEventListener("abort", () => {
    if (globalThis.fetch === measuredFetch) globalThis.fetch = nativeFetch;
  });
  return { preload: (names) => Promise.all(names.map(preloadFile)) };
}

/** Reads a response until it ends or `signal` aborts, since a stream may never end. */
export async function countBytes(
  { body }: Response,
  signal: AbortSignal,
  onBytes: (count: number) => void,
): Promise<void> {
  await body?.pipeTo(new WritableStream({ write: (chunk) => onBytes(chunk.length) }), { signal });
}
