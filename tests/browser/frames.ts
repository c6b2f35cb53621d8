/** Scripts for `open` that govern a page's frames, with which a software GPU would fill every core. */

// Only in code that runs in the page.
declare global {
  /** From `holdClock`. Runs frames of uneven lengths, for at least that much of the page's time. */
  var passTime: (seconds: number) => Promise<void>;
  /** From `drawOnRequest`. Lets the next frame's drawing reach the GPU. */
  var drawFrame: (() => Promise<void>) | undefined;
}

/** Three frames a second, in real time. */
export function slowFrames(): void {
  const request = requestAnimationFrame;
  const cancelled = new Set<number>();
  globalThis.cancelAnimationFrame = (timer) => void cancelled.add(timer);
  globalThis.requestAnimationFrame = (callback) => {
    const timer = Number(
      setTimeout(() => request((time) => cancelled.delete(timer) || callback(time)), 300),
    );
    return timer;
  };
}

/**
 * Frames keep coming, but take no time until a test lets some pass, so a game goes the same way
 * however busy the machine is.
 */
export function holdClock(): void {
  const FRAME_MS = [17, 50, 7, 33, 90];
  const waiting = new Map<number, FrameRequestCallback>();
  let now = 0;
  let requests = 0;
  let frames = 0;
  const runFrame = () => {
    for (const [request, callback] of [...waiting]) if (waiting.delete(request)) callback(now);
  };
  setInterval(runFrame, 100);
  Date.now = () => now; // Games take their seed from it.
  globalThis.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
  globalThis.cancelAnimationFrame = (request) => void waiting.delete(request);
  globalThis.passTime = async (seconds) => {
    runFrame(); // A frame loop that has just started counts from its first frame.
    for (const end = now + 1000 * seconds; now < end;) {
      now += FRAME_MS[frames++ % FRAME_MS.length];
      runFrame();
      await Promise.resolve(); // Widgets render.
    }
  };
}

/** Drops each frame's WebGL draw calls, unless a test asks for them. It goes after the others. */
export function drawOnRequest(): void {
  let isWanted = false;
  let isDropping = false;
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, () => void>;
  for (const name of Object.keys(gl)) {
    if (!/^(draw(Arrays|Elements)|clear$|clearBuffer|blit)/.test(name)) continue;
    const call = gl[name];
    gl[name] = function (...args) {
      if (!isDropping) call.apply(this, args);
    };
  }
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (callback) =>
    request((time) => {
      isDropping = !isWanted;
      try {
        callback(time);
      } finally {
        isDropping = false;
      }
    });
  globalThis.drawFrame = async () => {
    isWanted = true;
    await new Promise((resolve) => request(resolve));
    isWanted = false;
  };
}
