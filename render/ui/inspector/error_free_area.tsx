/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** The error panel of `play`, and the banners of the dev server. */
const ERRORS = ".basalt-error, #basalt-dev-error, #basalt-dev-status";
/** It is in the way only if there is no room for it beside the children. */
const REPLAY_BAR = ".basalt-replay";

/** Confines its children to the tallest horizontal band of the game area that no error covers. */
export function ErrorFreeArea(props: { readonly children: ComponentChildren }): ComponentChildren {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => followErrors(frame.current!), []);
  return (
    <div ref={frame} class="basalt-beside-errors">
      <div>{props.children}</div>
    </div>
  );
}

/** Observes the DOM rather than the game, because the game's frames stop after an error. */
function followErrors(frame: HTMLElement): () => void {
  const { MutationObserver, ResizeObserver } = document.defaultView!;
  const sizes = new ResizeObserver(fit);
  const page = new MutationObserver(findErrors);
  let errors: Element[] = [];

  function fit(): void {
    const outer = frame.getBoundingClientRect();
    const { style, firstElementChild: child } = frame.firstElementChild as HTMLElement;
    const inner = child?.getBoundingClientRect() ?? outer;
    const boxes = errors.flatMap((error) => {
      const box = error.getBoundingClientRect();
      return error.matches(REPLAY_BAR) && box.right <= inner.left ? [] : [box];
    });
    const { top, bottom } = tallestGap(outer, boxes);
    style.top = `${top - outer.top}px`;
    style.bottom = `${outer.bottom - bottom}px`;
  }

  function findErrors(): void {
    const found = [...frame.ownerDocument.querySelectorAll(`${ERRORS}, ${REPLAY_BAR}`)];
    if (found.length === errors.length && found.every((error) => errors.includes(error))) return;
    for (const error of errors) sizes.unobserve(error);
    errors = found;
    for (const error of errors) sizes.observe(error);
    fit();
  }

  sizes.observe(frame);
  page.observe(document.documentElement, { childList: true, subtree: true });
  // A banner is fixed to the window, and a game may scroll under it.
  document.addEventListener("scroll", fit);
  findErrors();
  return () => {
    sizes.disconnect();
    page.disconnect();
    frame.ownerDocument.removeEventListener("scroll", fit);
  };
}

interface Band {
  readonly top: number;
  readonly bottom: number;
}

function tallestGap(outer: DOMRect, boxes: readonly DOMRect[]): Band {
  const obstacles: Band[] = boxes
    .filter(({ left, right }) => left < outer.right && right > outer.left)
    .sort((a, b) => a.top - b.top);
  let top = outer.top;
  let tallest: Band = { top, bottom: top };
  for (const obstacle of [...obstacles, { top: outer.bottom, bottom: outer.bottom }]) {
    const bottom = Math.min(obstacle.top, outer.bottom);
    if (bottom - top > tallest.bottom - tallest.top) tallest = { top, bottom };
    top = Math.max(top, obstacle.bottom);
  }
  return tallest;
}
