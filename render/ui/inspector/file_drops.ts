/**
 * Calls `onFile` for a file that is dropped on the page, unless the page's own code takes it. The
 * browser would otherwise open the file in place of the game. Returns a function that stops this.
 */
export function listenForDrops(onFile: (file: File) => void): () => void {
  const page = document.defaultView!;
  const listening = new page.AbortController();
  const { signal } = listening;

  function handle(event: DragEvent): void {
    const target = event.composedPath()[0] as Partial<HTMLInputElement>;
    if (event.defaultPrevented || target.type === "file") return;
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file) onFile(file);
  }

  for (const type of ["dragover", "drop"] as const) {
    // Adding the handler again as each event sets out puts it after all of the page's own.
    page.addEventListener(type, () => {
      page.removeEventListener(type, handle);
      page.addEventListener(type, handle, { signal });
    }, { capture: true, signal });
  }
  return () => listening.abort();
}
