// The page of `overshare history`. history/render.rs joins these files into one script, this one last.

import { card, counted, h, paged, percent, route, spelled } from "./dom.js";
import { timelinesCard } from "./timelines.js";
import { changesAt, dollars, past, pastRunOf, trendPlots } from "./trend.js";

/** @import {Entry, PastRun, Series} from "./trend.js" */

/** How many runs the table shows at a time. */
const RUNS_PAGE = 15;

/** @param {PastRun} run */
function runLink({ name, report }) {
  return h(report ? "a" : "span", { href: report }, h("bdi", {}, name));
}

/** @param {PastRun} run */
function startOf({ started }) {
  return started.replace("T", " ").replace(/:\d\dZ$/, " UTC");
}

/** @param {Series} series */
async function markersCard({ entries }) {
  const [changed, list] = [
    entries.filter((entry) => changesAt(entry).length > 0).reverse(),
    h("ul", { class: "markers" }),
  ];
  /** @param {Entry} entry */
  const row = (entry) => {
    const mark = h("span", { class: `marker ${entry.changes.scorer.length > 0 ? "by-scorer" : "by-settings"}` });
    return h(
      "li",
      {},
      h("div", {}, mark, runLink(pastRunOf(entry))),
      h("p", { class: "text" }, changesAt(entry).join("\n")),
    );
  };
  const more = await paged(list, changed, RUNS_PAGE, "run", row);
  const about =
    "Marked in each plot: a diamond for the scorer, and a square for the settings. Compare rates across a mark with care.";
  return changed.length > 0 && card("Changes to the settings or the scorer", about, [], list, more);
}

/** @param {Series} series */
async function runsCard({ metrics, entries }) {
  const numbers = [...metrics.map((metric) => metric.title), "Errors", "Not run", "Labels", "Cost"];
  const head = h(
    "tr",
    {},
    h("th", {}, "Run"),
    h("th", {}, "Began"),
    ...numbers.map((title) => h("th", { class: "number" }, title)),
  );
  /** @param {Entry} entry */
  const row = (entry) => {
    const rates = Object.values(entry.rates).map((rate) =>
      h("td", { class: "number", title: spelled(rate) }, `${percent(rate.rate)} (${rate.count}/${rate.of})`),
    );
    const rest = [entry.errors, entry.unrun, entry.labels, dollars(entry.cost)].map((cell) =>
      h("td", { class: "number" }, String(cell)),
    );
    return h(
      "tr",
      {},
      h("td", {}, runLink(pastRunOf(entry))),
      h("td", { class: "muted" }, startOf(pastRunOf(entry))),
      rates,
      rest,
    );
  };
  const body = h("tbody");
  const more = await paged(body, entries.toReversed(), RUNS_PAGE, "run", row);
  return card(
    "Runs",
    "The latest first.",
    [],
    h("div", { class: "scroll" }, h("table", { id: "runs" }, h("thead", {}, head), body)),
    more,
  );
}

async function showHistory() {
  const chosen = Number(location.hash.match(/\d+/)?.[0] ?? 1) - 1;
  const series = past.series[chosen] ?? past.series[0];
  const input = (/** @type {Event} */ event) =>
    (location.hash = route([/** @type {HTMLSelectElement} */ (event.target).value]));
  const options = past.series.map((it, at) => h("option", { value: at + 1, selected: it === series }, it.name));
  const menu = options.length > 1 && h("select", { name: "series", "aria-label": "Agent", input }, options);
  const [first, last] = [past.runs[0], past.runs[past.runs.length - 1]];
  const facts = `${counted(past.runs.length, "run")}, from ${startOf(first)} to ${startOf(last)}. Bands are 95% intervals.`;
  const heading = h(
    "h1",
    {},
    "History of",
    menu || h("bdi", {}, series?.name),
    series?.control && h("span", { class: "tag" }, "control"),
  );
  const parts = series
    ? [
        h("div", { class: "trends" }, trendPlots(series)),
        await markersCard(series),
        await timelinesCard(series),
        await runsCard(series),
      ]
    : [h("p", { class: "empty" }, "These runs have no episodes.")];
  const hadFocus = document.activeElement?.matches("[name=series]");
  document
    .querySelector("main")
    ?.replaceChildren(h("div", { class: "stack" }, h("div", {}, heading, h("p", { class: "muted" }, facts)), parts));
  if (hadFocus && menu) menu.focus();
}

addEventListener("hashchange", showHistory);
showHistory();
