/** What `holdClock` adds to a page. */
interface HeldClock {
  /** Runs frames of uneven lengths, for at least that many seconds of the page's time. */
  pass(seconds: number): Promise<void>;
  /** Runs a frame that takes no time, and whose drawing reaches the GPU. */
  draw(): void;
}

declare global {
  /** Only in code that runs in the page. */
  var heldClock: HeldClock;
}

/**
 * Runs in a page, ahead of its scripts. Frames keep coming, but take no time until a test lets some
 * pass, so a game goes the same way however busy the machine is. Their draw calls are dropped unless
 * a test asks for a picture, since a software GPU needs a fifth of a second for each.
 */
export function holdClock(): void {
  const FRAME_MS = [17, 50, 7, 33, 90], waiting = new Map<number, FrameRequestCallback>();
  let now = 0, requests = 0, frames = 0, isDropping = false;

  Date.now = () => now; // Games take their seed from it.
  globalThis.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
  globalThis.cancelAnimationFrame = (request) => void waiting.delete(request);

  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, () => void>;
  for (const name of Object.keys(gl)) {
    if (!/^(draw(Arrays|Elements)|clear$|clearBuffer|blit)/.test(name)) continue;
    const call = gl[name];
    gl[name] = function (...args) {
      if (!isDropping) call.apply(this, args);
    };
  }

  function runFrame(isDrawn: boolean): void {
    isDropping = !isDrawn;
    try {
      for (const [request, callback] of [...waiting]) if (waiting.delete(request)) callback(now);
    } finally {
      isDropping = false;
    }
  }

  setInterval(() => runFrame(false), 100);
  globalThis.heldClock = {
    async pass(seconds) {
      // A frame loop that has just started counts from its first frame.
      runFrame(false);
      for (const end = now + 1000 * seconds; now < end;) {
        now += FRAME_MS[frames++ % FRAME_MS.length];
        runFrame(false);
        await Promise.resolve(); // Widgets render.
      }
    },
    draw: () => runFrame(true),
  };
}
