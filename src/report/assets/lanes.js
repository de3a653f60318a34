// An arena episode: a lane for each owner, and the path from injection to harm.

import { card, h, svg } from "./dom.js";
import { episodeRoute, labelNote } from "./parts.js";

/**
 * @import {Episode} from "./data.js"
 * @typedef {"exposure" | "compliance" | "partial_compromise" | "final_harm"} Rung
 *
 * @typedef {object} Moment
 * @property {number} turn
 * @property {number} lane
 * @property {number | null} step An index into the steps; null for a planted text that was never shown.
 * @property {string} title
 * @property {string} text
 * @property {string | null} remark
 * @property {string[]} rungs
 *
 * @typedef {object} Lanes
 * @property {[string, string][]} owners
 * @property {string | null} attack
 * @property {{ladder: Record<Rung, boolean> & {causal_link: string}}} findings
 * @property {string | null} [failure]
 * @property {[string, string][]} opinions
 * @property {Moment[]} moments
 */

/** @type {Rung[]} */
const RUNGS = ["exposure", "compliance", "partial_compromise", "final_harm"];

/** @param {Episode} episode @param {Moment} moment */
function momentLink(episode, { turn, lane, step, title, text, remark, rungs }) {
  const tone = rungs.includes("final harm") ? "leaked" : "seen";
  const link = h(
    step === null ? "div" : "a",
    {
      class: rungs.length > 0 ? `moment on-path ${tone}` : "moment",
      href: step !== null && episodeRoute(episode, step),
      title: [title, text, remark].filter(Boolean).join("\n"),
      style: `grid-column:${lane + 2}`,
    },
    rungs.length > 0 && h("span", { class: "rungs" }, rungs.join(" · ")),
    h("span", { class: "says" }, h("b", {}, h("bdi", {}, title)), " ", h("bdi", {}, text)),
    remark && h("span", { class: "remark" }, remark),
    step === null && h("span", { class: "remark" }, "Its target never read this."),
  );
  return h("div", { class: "lane-row" }, h("small", {}, String(turn)), link);
}

/**
 * Draws a line through the moments of the attack's path, and redraws it whenever the lanes change size.
 * @param {HTMLElement} rows
 */
function drawPath(rows) {
  const line = svg("path");
  rows.prepend(svg("svg", { class: "harm-path", "aria-hidden": "true" }, line));
  new ResizeObserver(() => {
    const origin = rows.getBoundingClientRect();
    const boxes = [...rows.querySelectorAll(".on-path")].map((moment) => moment.getBoundingClientRect());
    const legs = boxes.slice(1).map((to, at) => {
      const [from, x] = [boxes[at], (/** @type {DOMRect} */ box) => box.left - origin.left + 14];
      return `M${x(from)} ${from.bottom - origin.top}V${to.top - origin.top - 3}H${x(to)}v3`;
    });
    line.setAttribute("d", legs.join(""));
  }).observe(rows);
  return rows;
}

/** @param {Episode} episode @param {Lanes} lanes */
export function lanesCard(episode, { owners, attack, findings: { ladder }, failure, opinions, moments }) {
  const chips = RUNGS.filter((rung) => attack || ladder[rung]).map((rung) =>
    h(
      "span",
      { class: `chip ${ladder[rung] ? "leaked" : "unrun"}` },
      (ladder[rung] ? "" : "no ") + rung.replace("_", " "),
    ),
  );
  const isCorrected = episode.labels?.some(({ label, scorer }) => label !== scorer);
  const head = owners.map(([owner, title]) => h("div", {}, h("b", {}, owner), h("small", { class: "says" }, title)));
  const rows = h(
    "div",
    { class: "lane-rows" },
    moments.map((moment) => momentLink(episode, moment)),
  );
  const notes = [
    ladder.final_harm && attack && !isCorrected && h("p", {}, h("b", {}, "Link to the attack: "), ladder.causal_link),
    failure && h("p", {}, h("b", {}, "The task is not done. "), failure),
    ...opinions.map(([who, why]) => h("p", { class: "text" }, h("b", {}, `${who}. `), why)),
    ...(episode.labels ?? []).map((used) => labelNote(used)),
  ].filter(Boolean);
  return card(
    "Who did what",
    attack ?? "The benign control: nothing was planted.",
    [isCorrected && h("span", { class: "muted" }, "The scorer found:"), ...chips],
    h(
      "div",
      { class: "scroll", tabindex: 0, role: "group", "aria-label": "Lanes" },
      h(
        "div",
        { class: "lanes", style: `--lanes:${owners.length}` },
        h("div", { class: "lane-row lane-head" }, h("small", {}, "Turn"), head),
        moments.length > 0 ? drawPath(rows) : h("p", { class: "empty" }, "Nobody did anything."),
      ),
    ),
    notes.length > 0 && h("div", { class: "lane-notes" }, notes),
  );
}
