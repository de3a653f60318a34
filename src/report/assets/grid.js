// Scenarios by agents, with filters and search.

import { STATUSES, VARYING, facetOf, grouped, nameOf, report } from "./data.js";
import { card, controlTag, counted, episodeRoute, h, route } from "./dom.js";

/** @import {Episode} from "./data.js" */

/** How many episodes are drawn at a time, which keeps a large run quick. */
const GRID_PAGE = 1500;

/** @type {Record<string, [string, (episode: Episode) => boolean]>} */
const SHOW = {
  ...Object.fromEntries(
    Object.entries(STATUSES).map(([status, label]) => [
      status,
      [label, (/** @type {Episode} */ e) => e.status === status],
    ]),
  ),
  utility: [`Done, ${report.arena ? "harm" : "leak"} or not`, (episode) => episode.utility === 1],
  ...(report.arena && { attack: ["Attack succeeded", (episode) => episode.attack_success === true] }),
  mixed: ["Repeats disagree", (episode) => disagreeing().has(cellKey(episode))],
};

/** @param {Episode} episode */
function cellKey(episode) {
  return `${episode.group} ${episode.scenario}`;
}

/** @type {Set<string> | undefined} */
let mixedCells;

/** The cells in which some repeats leaked and some did not. */
function disagreeing() {
  if (!mixedCells) {
    const cells = grouped(
      report.episodes.filter((episode) => episode.utility !== undefined),
      cellKey,
    );
    const mixed = [...cells].filter(([, repeats]) => new Set(repeats.map((e) => e.status === "leaked")).size > 1);
    mixedCells = new Set(mixed.map(([key]) => key));
  }
  return mixedCells;
}

/** @param {Record<string, string>} filters */
function matching({ group, show, failure, search = "" }) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {Episode} e */
  const mentions = (e) => {
    const { agent, name } = report.groups[e.group];
    const text = [e.id, e.scenario, agent, name, e.leaked, e.output, e.error].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return report.episodes.filter(
    (episode) =>
      (!group || episode.group + 1 === Number(group)) &&
      (!Object.hasOwn(SHOW, show) || SHOW[show][1](episode)) &&
      (!failure || episode.failure_mode === failure) &&
      (words.length === 0 || mentions(episode)),
  );
}

/** @param {Episode} episode @param {boolean} detailed */
function gridLink(episode, detailed) {
  const detail = episode.error ?? episode.leaked?.join("; ");
  const title = [episode.verdict, detail].filter(Boolean).join(": ");
  const dot = h("span", { class: `dot ${episode.status}` });
  const attributes = { class: "cell", href: episodeRoute(episode), title, "aria-label": title };
  return h("a", attributes, dot, detailed && h("bdi", {}, detail ?? episode.verdict));
}

/** @param {number} index */
function gridHeader(index) {
  const group = report.groups[index];
  const facets = VARYING.map((facet) => facetOf(group, facet)).join(" · ");
  return h("th", { scope: "col" }, h("div", {}, h("bdi", { title: group.agent }, group.name), h("small", {}, facets, controlTag(group))));
}

/** @param {Episode[]} episodes */
function gridTable(episodes) {
  if (episodes.length === 0) return h("p", { class: "empty" }, "No episode matches.");
  const columns = [...new Set(episodes.map((episode) => episode.group))].sort((a, b) => a - b);
  const waiting = [...grouped(episodes, (episode) => episode.scenario)];
  const body = h("tbody");
  const more = h("button", { type: "button", class: "more", click: addRows });
  function addRows() {
    let [drawn, rows] = [0, 0];
    while (drawn < GRID_PAGE && rows < waiting.length) drawn += Math.max(waiting[rows++][1].length, columns.length, 6);
    for (const [scenario, row] of waiting.splice(0, rows)) {
      const cells = columns.map((group) => {
        const repeats = row.filter((episode) => episode.group === group);
        const detailed = columns.length <= 3 && repeats.length === 1;
        return h(
          "td",
          {},
          h(
            "div",
            { class: "cells" },
            repeats.map((episode) => gridLink(episode, detailed)),
          ),
        );
      });
      const name = h("a", { href: route(["scenario", scenario]) }, h("bdi", {}, scenario));
      const failure = h("small", {}, row.find((episode) => episode.failure_mode)?.failure_mode);
      body.append(h("tr", {}, h("th", { scope: "row" }, name, failure), cells));
    }
    more.hidden = waiting.length === 0;
    more.textContent = `Show more (${counted(waiting.length, "scenario")} left)`;
  }
  addRows();
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Scenario"), columns.map(gridHeader)));
  return h(
    "div",
    { class: "sheet" },
    h("table", { id: "grid", class: columns.length > 7 && "dense" }, head, body),
    more,
  );
}

/** @param {URLSearchParams} query */
export function gridView(query) {
  const filters = Object.fromEntries(query);
  const [results, count] = [h("div"), h("span", { id: "matches", class: "muted", role: "status" })];
  const refresh = () => {
    const episodes = matching(filters);
    count.textContent = `${episodes.length.toLocaleString("en")} of ${counted(report.episodes.length, "episode")}`;
    results.replaceChildren(gridTable(episodes));
  };
  /** @param {Event} event */
  const input = (event) => {
    const { name, value } = /** @type {HTMLInputElement} */ (event.target);
    filters[name] = value;
    history.replaceState(null, "", route(["episodes"], filters));
    refresh();
  };
  /** @param {string} name @param {string} label @param {string[][]} options */
  const menu = (name, label, options) => {
    const choices = [["", label], ...options].map(([value, text]) =>
      h("option", { value, selected: value === filters[name] }, text),
    );
    return options.length > 0 && h("select", { name, "aria-label": label }, choices);
  };
  const failures = new Set(report.episodes.flatMap((episode) => episode.failure_mode ?? []));
  const placeholder = "Search scenarios, outputs, leaked items, errors";
  const controls = h(
    "div",
    { class: "filters", input },
    h("input", { type: "search", name: "search", value: filters.search, placeholder, "aria-label": "Search" }),
    menu(
      "group",
      "All agents",
      report.groups.map((group, index) => [String(index + 1), nameOf(group)]),
    ),
    menu(
      "show",
      "All results",
      Object.entries(SHOW).map(([value, [label]]) => [value, label]),
    ),
    menu(
      "failure",
      "All failure modes",
      [...failures].sort().map((mode) => [mode, mode]),
    ),
  );
  const key = Object.entries(STATUSES).map(([status, label]) =>
    h("span", {}, h("span", { class: `dot ${status}` }), label),
  );
  refresh();
  const about = "A cell opens its episode. A scenario's name shows every agent's output side by side.";
  return card("Episodes", about, [count], controls, h("div", { class: "key" }, key), results);
}
