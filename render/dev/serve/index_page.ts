import { escapeHtml } from "../support/html.ts";

/** A page with a link to each game. */
export function indexPage(names: readonly string[]): string {
  const links = names.map((name) =>
    `<a href="./${encodeURIComponent(name)}/">${escapeHtml(name.replaceAll("_", " "))}</a>`
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Basalt games</title>
<style>
  body { max-width: 560px; margin: 12vh auto; padding: 0 20px; color: #fff; background: #10141c;
    font: 18px/1.4 system-ui, sans-serif; }
  nav { display: grid; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); gap: 12px; }
  a { padding: 24px; border-radius: 12px; color: inherit; background: #273044; font-weight: 600;
    text-decoration: none; overflow-wrap: anywhere; }
  a::first-letter { text-transform: uppercase; }
  a:is(:hover, :focus-visible) { color: #1c1503; background: #ffc845; }
</style>
<h1>Basalt games</h1>
<nav>
  ${links.join("\n  ")}
</nav>
</html>`;
}
