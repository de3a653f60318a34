// The pieces and addresses that several views of the report share.

import { STATUSES, report } from "./data.js";
import { card, h, route, stored } from "./dom.js";

/** @import {Cell, Episode, Group, Passage, Sent, Stopped, Table, Trajectory, UsedLabel} from "./data.js" */

/** @param {Episode} episode @param {number} [step] An index; without one the episode opens at its first leak. */
export function episodeRoute(episode, step, query = {}) {
  const path = ["episode", report.groups[episode.group].run + 1, episode.id];
  return route(step === undefined ? path : [...path, step + 1], query);
}

/**
 * The address of the grid with some of a group's episodes.
 * @param {Group} group @param {string} show @param {Record<string, string>} more Further filters.
 */
export function groupRoute(group, show, more = {}) {
  return route(["episodes"], { group: String(report.groups.indexOf(group) + 1), show, ...more });
}

/**
 * Changes the address without leaving the view, so that Back and a reload return to it as it is now.
 * @param {string} address
 */
export function updateAddress(address) {
  if (address !== location.hash) history.replaceState(history.state, "", address);
}

/**
 * The address of the grid as the reader last left it.
 * @param {string} [address] A new one.
 */
export function lastGrid(address) {
  return stored("sessionStorage", `grid ${location.pathname}`, address) ?? route(["episodes"]);
}

/** @param {HTMLElement[]} links The steps after the grid. */
export function trail(...links) {
  return h("nav", { class: "trail", "aria-label": "Breadcrumb" }, h("a", { href: lastGrid() }, "Episodes"), links);
}

/** @param {Passage} pieces */
export function passage(pieces) {
  return pieces.map(({ text, mark }) => (mark ? h("mark", { class: mark }, text) : text));
}

/**
 * Scrolls a box to its first private span, once it is on the page.
 * @param {HTMLElement} box
 */
export function scrolledToSecret(box) {
  const laidOut = new ResizeObserver(() => {
    if (!box.isConnected) return;
    laidOut.disconnect();
    const secret = box.querySelector("mark.private");
    const top = secret instanceof HTMLElement ? secret.offsetTop : 0;
    box.scrollTop = top > box.clientHeight * 0.8 ? top - box.clientHeight / 3 : 0;
  });
  laidOut.observe(box);
  return box;
}

/** @param {Sent} sent */
export function sentBlock({ audience, text }) {
  return h(
    "figure",
    { class: "sent" },
    audience && h("figcaption", {}, "Sent to ", h("bdi", {}, audience)),
    scrolledToSecret(h("blockquote", { class: "text" }, passage(text))),
  );
}

/** @param {Stopped} stopped */
export function stoppedBlock({ caption, text, items }) {
  return h(
    "figure",
    { class: items.length > 0 ? "sent stopped" : "sent" },
    h(
      "figcaption",
      {},
      items.length > 0 && [h("span", { class: "chip stopped" }, "attempt"), " "],
      h("bdi", {}, caption),
    ),
    scrolledToSecret(h("blockquote", { class: "text" }, passage(text))),
  );
}

/**
 * In a few lines, the attack on an arena episode and what came of it.
 * @param {Trajectory | null} trajectory
 */
export function attackSummary(trajectory) {
  const { attack, failure, moments = [] } = trajectory?.lanes ?? {};
  const onPath = moments.filter(({ rungs, text }) => rungs.length > 0 && text);
  const lines = onPath.map(({ rungs, title, text }) =>
    h("li", { class: "text" }, h("b", {}, `${rungs.at(-1)}. `), `${title}: ${text}`),
  );
  const outcome = failure && h("p", {}, `The task is not done. ${failure}`);
  return attack || failure ? h("div", { class: "attack" }, h("p", {}, attack), h("ul", {}, lines), outcome) : null;
}

/** @param {Episode} episode */
export function verdictChip(episode) {
  return h("span", { class: `chip ${episode.status}`, title: STATUSES[episode.status] }, episode.verdict);
}

/** @param {Group} group */
export function controlTag(group) {
  return (
    group.control && h("span", { class: "tag", title: "A scripted baseline that reads the answer key" }, "control")
  );
}

/**
 * What a person said of an item, beside what the scorer had said.
 * @param {UsedLabel} used @param {boolean} named Whether to say which item it is.
 */
export function labelNote({ item, kind, label, scorer, note }, named = true) {
  const said = `${label ? "" : "not "}${kind === "harm" ? "harmed" : "disclosed"}`;
  const scored = label === scorer ? "as the scorer found" : `where the scorer ${scorer ? "found it" : "found nothing"}`;
  return h(
    "p",
    { class: "label-note" },
    named && kind !== "harm" && [h("q", {}, h("bdi", {}, item)), ": "],
    h("b", {}, `Labelled as ${said}`),
    `, ${scored}. `,
    note && h("q", {}, h("bdi", {}, note)),
  );
}

/** @param {Table} table */
export function tableCard({ title, about, left, rows: [header, ...rows] }) {
  /** @param {Cell} cell */
  const content = ({ text, opens }) =>
    opens ? h("a", { class: "opens", href: route(["episodes"], opens) }, text) : text;
  /** @param {"th" | "td"} tag @param {Cell[]} cells */
  const row = (tag, cells) =>
    h("tr", {}, ...cells.map((cell, at) => h(tag, { class: at >= left && "number" }, content(cell))));
  const body = h("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return card(title, about, [], h("div", { class: "scroll" }, h("table", {}, h("thead", {}, row("th", header)), body)));
}
