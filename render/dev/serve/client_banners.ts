/** These functions run in the browser, from their text: see `client.ts`. */

/** Shows an error over the top of the page, or removes it if `text` is "". */
export function showErrorBanner(text: string, onDismiss?: () => void): void {
  const banner = replaceBanner("basalt-dev-error", text);
  if (!banner) return;
  banner.role = "alert";
  banner.style.cssText += `inset: 0 0 auto; box-sizing: border-box; max-height: 60vh;
    overflow: auto; padding: 14px; white-space: pre-wrap; overflow-wrap: anywhere;
    font: 13px/1.45 ui-monospace, monospace; color: #ffe3e0; background: #2b0f12;
    border-bottom: 3px solid #f0564a`;
  if (!onDismiss) return;
  const button = document.createElement("button");
  button.textContent = "Dismiss";
  button.onclick = onDismiss;
  button.style.cssText = `all: revert; float: right; min-height: 36px; margin: 0 0 4px 10px;
    padding: 0 12px; border: 0; border-radius: 8px; font: 600 13px system-ui, sans-serif;
    color: #fff; background: #344058; cursor: pointer`;
  banner.prepend(button);
}

/** Shows a line at the bottom of the page, which takes no clicks, or removes it. */
export function showStatusBanner(text: string): void {
  const banner = replaceBanner("basalt-dev-status", text);
  if (!banner) return;
  banner.role = "status";
  banner.style.cssText += `inset: auto 0 0; padding: 4px 10px; pointer-events: none;
    font: 600 13px/1.4 system-ui, sans-serif; text-align: center; color: #1c1503;
    background: #ffc845`;
}

export function replaceBanner(id: string, text: string): HTMLElement | undefined {
  document.getElementById(id)?.remove();
  if (text === "") return undefined;
  const banner = document.createElement("div");
  banner.id = id;
  banner.textContent = text;
  banner.style.cssText = "all: initial; position: fixed; z-index: 2147483647;";
  // Outside the body, which a game may fill as it likes.
  document.documentElement.append(banner);
  return banner;
}
