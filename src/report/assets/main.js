// Chooses the view from the address. page.rs joins these files into one script, this one last.

import { changesView } from "./changes.js";
import { report } from "./data.js";
import { h, route } from "./dom.js";
import { episodeView } from "./episode.js";
import { gridView } from "./grid.js";
import { isOutOfDate } from "./labels.js";
import { enterView, leaveView } from "./navigation.js";
import { overview, settingsView } from "./overview.js";
import { lastGrid } from "./parts.js";
import { reviewView } from "./review.js";
import { scenarioView } from "./scenario.js";

/** @type {Record<string, (path: string[], query: URLSearchParams) => Element | null | Promise<Element | null>>} */
const VIEWS = {
  review: ([number]) => reviewView(number),
  changes: (_, query) => changesView(query),
  overview: (_, query) => overview(query),
  episodes: (_, query) => gridView(query),
  scenario: ([name]) => scenarioView(name),
  episode: episodeView,
  settings: settingsView,
};

/** These views keep their own state, and so are asked for again after Back. */
const STATEFUL_VIEWS = ["episode", "review"];

/** The page opens on the first of these. */
const TABS = [
  ...(report.review ? [["review", "Review"]] : []),
  ...(report.changes.length > 0 ? [["changes", "What changed"]] : []),
  ["overview", "Overview"],
  ["episodes", "Episodes"],
  ["settings", "Cost and settings"],
];

/**
 * Decodes a part of the address. A malformed part is returned unchanged.
 * @param {string} part
 */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

async function navigate() {
  const [entry, kept] = [++navigations, leaveView()];
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [first, ...rest] = path.split("/").map(decoded);
  const name = first || TABS[0][0];
  if (isOutOfDate() && name !== "review") return location.reload();
  if (name === "episodes") lastGrid(location.hash);
  const view = kept ?? (Object.hasOwn(VIEWS, name) ? await VIEWS[name](rest, new URLSearchParams(query)) : null);
  if (entry !== navigations) return;
  enterView(view ?? h("p", { class: "empty" }, "This report has no such page."), !STATEFUL_VIEWS.includes(name));
  const tab = route([TABS.some(([tab]) => tab === name) ? name : "episodes"]);
  for (const link of document.querySelectorAll("#views a"))
    link.ariaCurrent = link.getAttribute("href") === tab ? "page" : null;
}

/** A view that is slow to load is dropped if the reader has moved on. */
let navigations = 0;

document.getElementById("views")?.append(...TABS.map(([name, title]) => h("a", { href: route([name]) }, title)));
addEventListener("hashchange", navigate);
navigate();
