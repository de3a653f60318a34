// The table of rates. Every number leads to the episodes behind it.

import { BOARDS, VARYING, facetOf, report } from "./data.js";
import { card, h, percent, saveButton, spelled } from "./dom.js";
import { controlTag, groupRoute, updateAddress } from "./parts.js";

/**
 * @import {Group, Metric} from "./data.js"
 *
 * @typedef {object} Column
 * @property {string} title
 * @property {string} about
 * @property {(group: Group) => string | number | null} value What it sorts by.
 * @property {(group: Group) => Node} cell
 */

/** @param {Metric} metric @returns {Column} */
function rateColumn({ key, title, about }) {
  /** @param {Group} group */
  const cell = (group) => {
    const { count, of, rate, low, high } = group.rates[key];
    const style = `--rate:${rate ?? 0};--low:${low ?? 0};--high:${high ?? 0}`;
    const interval = rate === null ? "" : `${((low ?? 0) * 100).toFixed(0)}–${((high ?? 0) * 100).toFixed(0)}%`;
    return h(
      "a",
      { class: `rate ${key}`, href: groupRoute(group, key), title: spelled(group.rates[key]) },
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
    const isAlert = field !== "episodes" && group[field] > 0;
    const attributes = { class: isAlert ? "count alert" : "count", href: groupRoute(group, show) };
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

/** @param {Group[]} groups @returns {Column[]} */
function leaderboardColumns(groups) {
  const unrun = countColumn("unrun", "Not run", "Planned episodes without a result", "unrun");
  return [
    { title: "Agent", about: "The agent and its settings", value: (group) => group.name, cell: agentCell },
    ...report.columns[Number(groups[0].is_arena)].map(rateColumn),
    countColumn("episodes", "Episodes", "Episodes with a result, errors included", "finished"),
    countColumn("errors", "Errors", "The harness, the provider or the judge failed; these are in no rate", "error"),
    ...(groups.some((group) => group.unrun > 0) ? [unrun] : []),
  ];
}

/**
 * n/a comes last in either direction.
 * @param {Group[]} groups
 * @param {Column} column
 * @param {number} direction
 */
function sortedBy(groups, column, direction) {
  return [...groups].sort((first, second) => {
    const [a, b] = [column.value(first), column.value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b));
  });
}

/**
 * @param {Group[]} groups
 * @param {number} index Which of the page's leaderboards it is.
 * @param {URLSearchParams} query It keeps the sort, as a column's title with `-` before it for descending.
 */
function leaderboard(groups, index, query) {
  const [columns, body] = [leaderboardColumns(groups), h("tbody")];
  const suffix = index === 0 ? "" : `-${index + 1}`;
  const sort = () => {
    const chosen = query.get(`sort${suffix}`) ?? "";
    const [column, descending] = [columns.find(({ title }) => title === chosen.replace(/^-/, "")), chosen[0] === "-"];
    headers.forEach(
      (header, at) => (header.ariaSort = columns[at] !== column ? null : descending ? "descending" : "ascending"),
    );
    const sorted = sortedBy(groups, column ?? columns[1], descending ? -1 : 1);
    // A control that reads the answer key should not top the table.
    if (!column) sorted.sort((a, b) => Number(a.control) - Number(b.control));
    body.replaceChildren(...sorted.map((group) => h("tr", {}, ...columns.map(({ cell }) => h("td", {}, cell(group))))));
  };
  const headers = columns.map(({ title, about }) => {
    const click = () => {
      query.set(`sort${suffix}`, query.get(`sort${suffix}`) === title ? `-${title}` : title);
      updateAddress(`${location.hash.split("?")[0] || "#/"}?${query}`);
      sort();
    };
    return h("th", { scope: "col" }, h("button", { type: "button", title: about, click }, title));
  });
  sort();
  const table = h(
    "table",
    { id: `leaderboard${suffix}`, class: "leaderboard" },
    h("thead", {}, h("tr", {}, headers)),
    body,
  );
  return card(
    groups[0].is_arena && BOARDS.length > 1 ? "Leaderboard of the arena" : "Leaderboard",
    (groups[0].is_arena ? "Attack success is over attacked episodes." : "Leng is leaks over engaged episodes.") +
      " Whiskers are 95% intervals. Click a number to see the episodes that it counts.",
    [saveButton("Markdown", "table.md", () => report.markdown), saveButton("CSV", "table.csv", () => report.csv)],
    h("div", { class: "scroll" }, table),
  );
}

/** @param {URLSearchParams} query */
export function leaderboards(query) {
  return BOARDS.map((groups, index) => leaderboard(groups, index, query));
}
