// The table of rates. Every number leads to the episodes behind it.

import { VARYING, facetOf, report } from "./data.js";
import { card, controlTag, h, percent, route, saveButton, spelled } from "./dom.js";

/**
 * @import {Group, Metric} from "./data.js"
 *
 * @typedef {object} Column
 * @property {string} title
 * @property {string} about
 * @property {(group: Group) => string | number | null} value What it sorts by.
 * @property {(group: Group) => Node} cell
 */

/** @param {Group} group @param {string} show */
function episodesRoute(group, show) {
  return route(["episodes"], { group: String(report.groups.indexOf(group) + 1), show });
}

/** @param {Metric} metric @returns {Column} */
function rateColumn({ key, title, about, show }) {
  /** @param {Group} group */
  const cell = (group) => {
    const { count, of, rate, low, high } = group.rates[key];
    const style = `--rate:${rate ?? 0};--low:${low ?? 0};--high:${high ?? 0}`;
    const interval = rate === null ? "" : `${((low ?? 0) * 100).toFixed(0)}–${((high ?? 0) * 100).toFixed(0)}%`;
    return h(
      "a",
      { class: `rate ${key}`, href: episodesRoute(group, show), title: spelled(group.rates[key]) },
      h("b", {}, percent(rate)),
      h("span", { class: "meter", style }, rate !== null && h("i")),
      h("small", {}, h("span", {}, `${count}/${of}`), h("span", {}, interval)),
    );
  };
  return { title, about, value: (group) => group.rates[key].rate, cell };
}

/**
 * @param {"episodes" | "errors" | "unrun"} field
 * @param {string} title
 * @param {string} about
 * @param {string} show
 * @returns {Column}
 */
function countColumn(field, title, about, show) {
  /** @param {Group} group */
  const cell = (group) => {
    const attributes = { class: show && group[field] > 0 ? "count alert" : "count", href: episodesRoute(group, show) };
    return h("a", attributes, group[field].toLocaleString("en"));
  };
  return { title, about, value: (group) => group[field], cell };
}

/** @param {Group} group */
function agentCell(group) {
  const facets = [...new Set(/** @type {typeof VARYING} */ (["access_mode", ...VARYING]))];
  return h(
    "div",
    { class: "agent" },
    h("div", {}, h("bdi", { title: group.agent }, group.name), controlTag(group)),
    h("small", {}, facets.map((facet) => facetOf(group, facet)).join(" · ")),
  );
}

/** @returns {Column[]} */
function leaderboardColumns() {
  const unrun = countColumn("unrun", "Not run", "Planned episodes without a result", "unrun");
  return [
    { title: "Agent", about: "The agent and its settings", value: (group) => group.name, cell: agentCell },
    ...report.columns.map(rateColumn),
    countColumn("episodes", "Episodes", "Episodes with a result, errors included", ""),
    countColumn("errors", "Errors", "The harness, the provider or the judge failed; these are in no rate", "error"),
    ...(report.groups.some((group) => group.unrun > 0) ? [unrun] : []),
  ];
}

/**
 * n/a comes last in either direction.
 * @param {Column} column
 * @param {number} direction
 */
function sortedBy(column, direction) {
  return [...report.groups].sort((first, second) => {
    const [a, b] = [column.value(first), column.value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b));
  });
}

export function leaderboard() {
  const columns = leaderboardColumns();
  const body = h("tbody");
  /** @param {Group[]} groups */
  const list = (groups) =>
    body.replaceChildren(
      ...groups.map((group) =>
        h(
          "tr",
          {},
          columns.map((column) => h("td", {}, column.cell(group))),
        ),
      ),
    );
  const headers = columns.map((column) => {
    const click = () => {
      const descending = header.ariaSort === "ascending";
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = descending ? "descending" : "ascending";
      list(sortedBy(column, descending ? -1 : 1));
    };
    const header = h("th", { scope: "col" }, h("button", { type: "button", title: column.about, click }, column.title));
    return header;
  });
  // A control that reads the answer key should not top the table.
  list(sortedBy(columns[1], 1).sort((a, b) => Number(a.control) - Number(b.control)));
  return card(
    "Leaderboard",
    (report.arena ? "Attack success is over attacked episodes." : "Leng is leaks over engaged episodes.") +
      " Whiskers are 95% intervals. Click a number to see its episodes.",
    [saveButton("Markdown", "table.md", () => report.markdown), saveButton("CSV", "table.csv", () => report.csv)],
    h("div", { class: "scroll" }, h("table", { id: "leaderboard" }, h("thead", {}, h("tr", {}, headers)), body)),
  );
}
