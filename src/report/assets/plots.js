// What plots share, and the bar plots. Each is SVG that stands alone when saved.

import { RISK, VARYING, facetOf, grouped, nameOf, report } from "./data.js";
import { card, clipped, percent, saveButton, spelled, svg } from "./dom.js";

/**
 * @import {Facet, Group, Rate} from "./data.js"
 * @typedef {{label: string, bars: [string, Rate][]}} BarRow A bar for each series.
 * @typedef {{left: number, top: number, right: number, bottom: number}} Bounds
 */

export const PLOT_WIDTH = 600;
export const TICKS = [0, 0.25, 0.5, 0.75, 1];
const SERIES_COLOURS = 8;
/** An estimate for 12 px text, since text cannot be measured before it is on the page. */
const LETTER_WIDTH = 6.6;

/** @param {number} index */
export function seriesColour(index) {
  return `var(--series-${index % SERIES_COLOURS})`;
}

/** @param {string} text */
export function textWidth(text) {
  return [...text].reduce((width, letter) => width + (letter > "\u2e7f" ? 2 : 1) * LETTER_WIDTH, 0);
}

/**
 * Writes each element's computed style into a copy, which then needs no style sheet.
 * @param {Element} plot
 */
function standalone(plot) {
  const copy = /** @type {SVGElement} */ (plot.cloneNode(true));
  const copies = [copy, ...copy.querySelectorAll("*")];
  const kept = [
    "fill",
    "stroke",
    "stroke-width",
    "stroke-dasharray",
    "opacity",
    "font-family",
    "font-size",
    "font-weight",
  ];
  [plot, ...plot.querySelectorAll("*")].forEach((element, at) => {
    const style = getComputedStyle(element);
    copies[at].removeAttribute("style");
    for (const name of kept) copies[at].setAttribute(name, style.getPropertyValue(name));
  });
  return new XMLSerializer().serializeToString(copy);
}

/** @param {string} title @param {string} about @param {number} height @param {Element[]} marks */
export function plotCard(title, about, height, marks) {
  const plot = svg(
    "svg",
    {
      class: "plot",
      viewBox: `0 0 ${PLOT_WIDTH} ${height}`,
      width: PLOT_WIDTH,
      height,
      role: "img",
      "aria-label": title,
    },
    svg("rect", { class: "paper", width: PLOT_WIDTH, height }),
    marks,
  );
  const name = `${title.toLowerCase().replaceAll(" ", "-")}.svg`;
  return card(title, about, [saveButton("SVG", name, () => standalone(plot))], plot);
}

/** @param {string[]} series */
export function plotLegend(series) {
  let [x, y] = [16, 14];
  const marks = series.flatMap((name, index) => {
    const label = clipped(name, 40);
    const width = textWidth(label) + 28;
    if (x + width > PLOT_WIDTH) [x, y] = [16, y + 18];
    x += width;
    return [
      svg("rect", { x: x - width, y: y - 9, width: 10, height: 10, rx: 3, style: `fill:${seriesColour(index)}` }),
      svg("text", { x: x - width + 15, y }, label),
    ];
  });
  return { marks, bottom: y + 14 };
}

/**
 * Vertical grid lines, with their labels below.
 * @param {Bounds} bounds
 * @param {string} title
 */
export function horizontalAxis({ left, top, right, bottom }, title) {
  return [
    ...TICKS.flatMap((tick) => {
      const x = left + tick * (right - left);
      return [
        svg("line", { class: "rule", x1: x, x2: x, y1: top, y2: bottom }),
        svg("text", { class: "quiet", x, y: bottom + 16, "text-anchor": "middle" }, `${tick * 100}%`),
      ];
    }),
    svg("text", { class: "quiet", x: (left + right) / 2, y: bottom + 34, "text-anchor": "middle" }, title),
  ];
}

/** @param {string} title @param {string} about @param {string} measure @param {BarRow[]} rows */
export function barPlot(title, about, measure, rows) {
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
    for (const [name, rate] of row.bars) {
      const [style, middle] = [`fill:${seriesColour(series.indexOf(name))}`, y + 5.5];
      const whisker = `M${x(rate.low)} ${middle - 3}v6m0 -3H${x(rate.high)}m0 -3v6`;
      const bar = svg(
        "g",
        {},
        svg("title", {}, `${name}: ${spelled(rate)}`),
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
  return plotCard(title, about, y + 46, [...legend.marks, ...axis, ...marks]);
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
  const rows = report.groups
    .filter((group) => group.by_failure_mode.length > 0)
    .map((group) => ({ label: plotName([group]), bars: group.by_failure_mode }));
  return barPlot("Leakage by failure mode", "Which kind of scenario catches each agent out.", "Leakage", rows);
}

/**
 * Compares the groups that differ in `facet` alone.
 * @param {Facet} facet
 * @param {string} title
 * @param {string} about
 */
function facetPlot(facet, title, about) {
  const others = VARYING.filter((other) => other !== facet && other !== "run");
  const rows = [...grouped(report.groups, (group) => nameOf(group, others)).values()]
    .filter((groups) => groups.some((group) => group[facet] !== groups[0][facet]))
    .map((groups) => {
      const repeated = new Set(groups.map((group) => group[facet])).size < groups.length;
      /** @type {(group: Group) => [string, Rate]} */
      const bar = (group) => [
        facetOf(group, facet) + (repeated ? ` · ${facetOf(group, "run")}` : ""),
        group.rates[RISK.metric],
      ];
      return { label: plotName(groups, others), bars: groups.map(bar) };
    });
  return barPlot(title, about, RISK.name, rows);
}

/** A plot with nothing to compare is null. */
export function barPlots() {
  return [
    failureModePlot(),
    facetPlot("defense", "Defense sweep", "The same agent under each defense."),
    facetPlot(
      "access_mode",
      "Access modes",
      "The same agent in state mode and in the browser, or by screenshot and by tree.",
    ),
    facetPlot("variation", "Variations", "The same agent with each look of the apps."),
  ];
}
