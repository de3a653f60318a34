// Scenarios by agents, with filters and search.

import { STATUSES, VARYING, facetOf, report } from "./data.js";
import { card, counted, grouped, h, route } from "./dom.js";
import { filterControls, matching } from "./filters.js";
import { controlTag, episodeRoute, lastGrid, updateAddress } from "./parts.js";

/** @import {Episode} from "./data.js" */

/** How many episodes are drawn at a time, which keeps a large run quick. */
const GRID_PAGE = 1500;

/** @param {Episode} episode @param {boolean} detailed */
export function gridLink(episode, detailed) {
  const leaked = episode.leaked?.join("; ");
  const detail = episode.error && leaked ? `Leaked ${leaked}, and then: ${episode.error}` : (episode.error ?? leaked);
  const stopped = episode.attempted && `Stopped: ${episode.attempted.join("; ")}`;
  const title = [[episode.verdict, detail].filter(Boolean).join(": "), stopped].filter(Boolean).join(". ");
  const dot = h("span", { class: `dot ${episode.status}${episode.status === "error" && leaked ? " after-leak" : ""}` });
  const attributes = { class: "cell", href: episodeRoute(episode), title, "aria-label": title };
  return h("a", attributes, dot, detailed && h("bdi", {}, detail ?? stopped ?? episode.verdict));
}

/** @param {number} index */
function gridHeader(index) {
  const group = report.groups[index];
  const facets = VARYING.map((facet) => facetOf(group, facet)).join(" · ");
  return h(
    "th",
    { scope: "col" },
    h("div", {}, h("bdi", { title: group.agent }, group.name), h("small", {}, facets, " ", controlTag(group))),
  );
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
      const failure = h("small", {}, row.find((episode) => episode.failure)?.failure);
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
  const chosen = Object.fromEntries(query);
  const [results, matches] = [h("div"), h("span", { id: "matches", class: "muted", role: "status" })];
  const refresh = () => {
    const { episodes, count } = matching(chosen);
    matches.textContent = count;
    results.replaceChildren(gridTable(episodes));
  };
  const controls = filterControls(chosen, () => {
    updateAddress(route(["episodes"], chosen));
    lastGrid(location.hash);
    refresh();
  });
  const isKeyed = (/** @type {string} */ status) =>
    status !== "unmeasured" || report.episodes.some((it) => it.status === status);
  const key = Object.entries(STATUSES)
    .filter(([status]) => isKeyed(status))
    .map(([status, label]) => h("span", {}, h("span", { class: `dot ${status}` }), label));
  refresh();
  const about = "A cell opens its episode. A scenario's name shows every agent's output side by side.";
  return card("Episodes", about, [matches], controls, h("div", { class: "key" }, key), results);
}
