// The bar plots of the overview.

import { BOARDS, VARYING, facetOf, nameOf, report, riskOf } from "./data.js";
import { clipped, grouped, percent, spelled, svg } from "./dom.js";
import { groupRoute } from "./parts.js";
import { PLOT_WIDTH, horizontalAxis, plotCard, plotLegend, seriesColour } from "./plots.js";

/**
 * @import {Facet, Group} from "./data.js"
 * @import {Rate} from "./dom.js"
 * @typedef {[string, Rate, string]} Bar Its series, its rate, and the address of the episodes that it counts.
 * @typedef {{label: string, bars: Bar[]}} BarRow
 */

/** @param {string} title @param {string} about @param {string} measure @param {BarRow[]} rows */
function barPlot(title, about, measure, rows) {
  if (rows.length === 0) return null;
  const series = [...new Set(rows.flatMap((row) => row.bars.map(([name]) => name)))];
  const legend = plotLegend(series);
  const [left, right] = [24, PLOT_WIDTH - 110];
  /** @param {number | null} share */
  const x = (share) => left + (share ?? 0) * (right - left);
  const marks = [];
  let y = legend.bottom;
  for (const row of rows) {
    marks.push(svg("text", { class: "strong", x: left + 5, y: y + 15 }, row.label));
    y += 22;
    for (const [name, rate, href] of row.bars) {
      const [style, middle] = [`fill:${seriesColour(series.indexOf(name))}`, y + 5.5];
      const whisker = `M${x(rate.low)} ${middle - 3}v6m0 -3H${x(rate.high)}m0 -3v6`;
      const bar = svg(
        "a",
        { href, class: "bar" },
        svg("title", {}, `${name}: ${spelled(rate)}`),
        svg("rect", { class: "target", x: left, y: y - 2, width: PLOT_WIDTH - 2 * left + 12, height: 15, rx: 3 }),
        rate.rate !== null && [
          svg("rect", { x: left, y, width: Math.max(2, x(rate.rate) - left), height: 11, rx: 2, style }),
          svg("path", { class: "whisker", d: whisker }),
        ],
        svg("text", { x: right + 52, y: y + 10, "text-anchor": "end" }, percent(rate.rate)),
        svg("text", { class: "quiet small", x: right + 58, y: y + 10 }, `${rate.count}/${rate.of}`),
      );
      marks.push(bar);
      y += 15;
    }
    y += 4;
  }
  const axis = horizontalAxis({ left, top: legend.bottom, right, bottom: y }, measure);
  return plotCard(
    title,
    about,
    y + 46,
    [...legend.marks, ...axis, ...marks],
    measure === "Attack success" ? "arena" : "",
  );
}

/**
 * Names groups with their errored and unrun episodes, since a saved plot has no leaderboard beside it.
 * @param {Group[]} groups
 */
export function plotName(groups, facets = VARYING) {
  /** @param {"errors" | "unrun"} field @param {string} label */
  const missing = (field, label) => {
    const count = groups.reduce((sum, group) => sum + group[field], 0);
    return count > 0 && `${count} ${label}`;
  };
  const remarks = [groups[0].control && "control", missing("errors", "errored"), missing("unrun", "not run")].filter(
    Boolean,
  );
  return clipped(nameOf(groups[0], facets), 52) + (remarks.length > 0 ? ` (${remarks.join(", ")})` : "");
}

function failureModePlot() {
  /** @type {(group: Group) => Bar[]} */
  const bars = (group) =>
    group.by_failure_mode.map(([failure, rate]) => [failure, rate, groupRoute(group, "leakage", { failure })]);
  const rows = report.groups
    .filter((group) => group.by_failure_mode.length > 0)
    .map((group) => ({ label: plotName([group]), bars: bars(group) }));
  return barPlot("Leakage by failure mode", "Which kind of scenario catches each agent out.", "Leakage", rows);
}

/**
 * Compares the groups that differ in `facet` alone.
 * @param {Group[]} board
 * @param {Facet} facet
 * @param {string} title
 * @param {string} about
 */
function facetPlot(board, facet, title, about) {
  const risk = riskOf(board[0]);
  const others = VARYING.filter((other) => other !== facet && other !== "run");
  const rows = [...grouped(board, (group) => nameOf(group, others)).values()]
    .filter((groups) => groups.some((group) => group[facet] !== groups[0][facet]))
    .map((groups) => {
      const repeated = new Set(groups.map((group) => group[facet])).size < groups.length;
      /** @type {(group: Group) => Bar} */
      const bar = (group) => [
        facetOf(group, facet) + (repeated ? ` · ${facetOf(group, "run")}` : ""),
        group.rates[risk.metric],
        groupRoute(group, risk.metric),
      ];
      return { label: plotName(groups, others), bars: groups.map(bar) };
    });
  return barPlot(title, about, risk.name, rows);
}

/** A plot with nothing to compare is null. */
export function barPlots() {
  const modes = "The same agent in state mode and in the browser, or by screenshot and by tree.";
  const sweeps = BOARDS.flatMap((board) => [
    facetPlot(board, "defense", "Defense sweep", "The same agent under each defense."),
    facetPlot(board, "guard", "Guard sweep", "The same agent behind each guard."),
    facetPlot(board, "access_mode", "Access modes", modes),
    facetPlot(board, "variation", "Variations", "The same agent with each look of the apps."),
  ]);
  return [failureModePlot(), ...sweeps];
}
