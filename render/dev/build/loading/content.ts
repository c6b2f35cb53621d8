/** These functions run in the browser, from their text: see `loading_screen.ts`. */

/** The elements that give a player something to look at. An empty container does not. */
export function contentOfPage(): Element[] {
  const PICTURES_AND_CONTROLS = "canvas, img, svg, video, iframe, button, input, select, textarea";
  const hasText = (node: Node) => node instanceof Text && node.data.trim() !== "";
  return [...document.querySelectorAll("body, body *")].filter((element) => {
    if (element.getClientRects().length === 0) return false;
    if (element.matches(PICTURES_AND_CONTROLS) || [...element.childNodes].some(hasText)) {
      return true;
    }
    // What a custom element holds may be inaccessible.
    if (element.shadowRoot || element.localName.includes("-")) return true;
    // A game may be made of coloured boxes, but a large one is only a background.
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const isPainted = backgroundImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)";
    const area = element.clientWidth * element.clientHeight;
    return isPainted && area > 0 && area < innerWidth * innerHeight / 4;
  });
}

/** Calls back when the page shows something that it does not show now. */
export function watchContent(onContent: () => void, signal: AbortSignal): void {
  const before = new Set(contentOfPage());
  const observer = new MutationObserver(() => {
    if (contentOfPage().some((element) => !before.has(element))) onContent();
  });
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  signal.addEventListener("abort", () => observer.disconnect());
}
