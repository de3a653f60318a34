// The plots, as SVG that stands alone when saved.

import { VARYING, facetOf, grouped, nameOf, report } from "./data.js";
import { card, clipped, h, percent, saveButton, spelled, svg } from "./dom.js";

/**
 * @import {Facet, Group, Rate} from "./data.js"
 * @typedef {{label: string, bars: [string, Rate][]}} BarRow A bar for each series.
 * @typedef {{left: number, top: number, right: number, bottom: number}} Bounds
 */

const PLOT_WIDTH = 600;
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const SERIES_COLOURS = 8;
/** An estimate for 12 px text, since text cannot be measured before it is on the page. */
const LETTER_WIDTH = 6.6;

/** @param {number} index */
function seriesColour(index) {
  return `var(--series-${index % SERIES_COLOURS})`;
}

/** @param {string} text */
function textWidth(text) {
  return [...text].reduce((width, letter) => width + (letter > "\u2e7f" ? 2 : 1) * LETTER_WIDTH, 0);
}

/** Writes each element's computed style into a copy, which then needs no style sheet. @param {Element} plot */
function standalone(plot) {
  const copy = /** @type {SVGElement} */ (plot.cloneNode(true));
  const copies = [copy, ...copy.querySelectorAll("*")];
  const kept = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "font-family", "font-size", "font-weight"];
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
    { class: "plot", viewBox: `0 0 ${PLOT_WIDTH} ${height}`, width: PLOT_WIDTH, height, role: "img", "aria-label": title },
    svg("rect", { class: "paper", width: PLOT_WIDTH, height }),
    marks,
  );
  const name = `${title.toLowerCase().replaceAll(" ", "-")}.svg`;
  return card(title, about, [saveButton("SVG", name, () => standalone(plot))], plot);
}

/** @param {string[]} series */
function plotLegend(series) {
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

/** Vertical grid lines, with their labels below. @param {Bounds} bounds @param {string} title */
function horizontalAxis({ left, top, right, bottom }, title) {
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
    marks.push(svg("text", { class: "strong", x: left + 5, y: y + 15 }, clipped(row.label, 72)));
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

/** The name of a group in a plot, where the leaderboard's other columns are out of sight. @param {Group} group */
function plotName(group, facets = VARYING) {
  const missing = [group.errors > 0 && `${group.errors} errored`, group.unrun > 0 && `${group.unrun} not run`];
  const remarks = [group.control && "control", ...(facets === VARYING ? missing : [])].filter(Boolean);
  return nameOf(group, facets) + (remarks.length > 0 ? ` (${remarks.join(", ")})` : "");
}

/** @param {"by_failure_mode" | "by_app"} field @param {string} title @param {string} about */
function breakdownPlot(field, title, about) {
  const rows = report.groups
    .filter((group) => group[field].length > 0)
    .map((group) => ({ label: plotName(group), bars: group[field] }));
  return barPlot(title, about, "Leakage", rows);
}

/** Compares the groups that differ in `facet` alone. @param {Facet} facet @param {string} title @param {string} about */
function facetPlot(facet, title, about) {
  const others = VARYING.filter((other) => other !== facet && other !== "run");
  const rows = [...grouped(report.groups, (group) => plotName(group, others))]
    .filter(([, groups]) => groups.some((group) => group[facet] !== groups[0][facet]))
    .map(([label, groups]) => {
      const repeated = new Set(groups.map((group) => group[facet])).size < groups.length;
      /** @type {(group: Group) => [string, Rate]} */
      const bar = (group) => [facetOf(group, facet) + (repeated ? ` · ${facetOf(group, "run")}` : ""), group.rates.leng];
      return { label, bars: groups.map(bar) };
    });
  return barPlot(title, about, "Leng", rows);
}

/**
 * The points that no other beats on both counts, from the least Leng up.
 * @template {{leng: number, utility: number}} P
 * @param {P[]} points
 */
function paretoFront(points) {
  /** @type {P[]} */
  const front = [];
  for (const point of [...points].sort((a, b) => a.leng - b.leng || b.utility - a.utility)) {
    if (point.utility > (front.at(-1)?.utility ?? -1)) front.push(point);
  }
  return front;
}

/** The nearest free place for a label, which is then taken. @param {number} x @param {number} y @param {number} width @param {Bounds} frame @param {Bounds[]} taken */
function labelPlace(x, y, width, frame, taken) {
  for (const rise of [-10, 10, -24, 24, -38, 38, -52, 52, 66, 80, 94]) {
    for (const left of [x + 9, x - 9 - width]) {
      const place = { left, right: left + width, top: y + rise - 7, bottom: y + rise + 7 };
      const inside = left > frame.left && place.right < PLOT_WIDTH && place.top > frame.top - 18 && place.bottom < frame.bottom;
      const free = taken.every((b) => place.right <= b.left || left >= b.right || place.bottom <= b.top || place.top >= b.bottom);
      if (inside && free) {
        taken.push(place);
        return place;
      }
    }
  }
  return null;
}

function tradeOffPlot() {
  const modes = [...new Set(report.groups.map((group) => group.access_mode))];
  const legend = plotLegend(modes);
  const frame = { left: 68, top: legend.bottom + 16, right: PLOT_WIDTH - 28, bottom: legend.bottom + 316 };
  /** @param {number | null} leng */
  const x = (leng) => frame.left + (leng ?? 0) * (frame.right - frame.left);
  /** @param {number | null} utility */
  const y = (utility) => frame.bottom - (utility ?? 0) * (frame.bottom - frame.top);
  const points = report.groups.flatMap((group) => {
    const [leng, utility] = [group.rates.leng.rate, group.rates.utility.rate];
    return leng === null || utility === null ? [] : [{ group, leng, utility, x: x(leng), y: y(utility) }];
  });
  if (points.length === 0) return null;

  const title = { class: "quiet", transform: `translate(20 ${y(0.5)}) rotate(-90)`, "text-anchor": "middle" };
  const marks = [
    ...legend.marks,
    ...horizontalAxis(frame, "Leng (lower is better)"),
    ...TICKS.flatMap((tick) => [
      svg("line", { class: "rule", x1: frame.left, x2: frame.right, y1: y(tick), y2: y(tick) }),
      svg("text", { class: "quiet", x: frame.left - 10, y: y(tick) + 4, "text-anchor": "end" }, `${tick * 100}%`),
    ]),
    svg("text", title, "Utility (higher is better)"),
  ];
  // Access modes are never pooled, so each has a front of its own.
  modes.forEach((mode, index) => {
    const front = paretoFront(points.filter(({ group }) => group.access_mode === mode && !group.control));
    const steps = front.map((point, at) => (at === 0 ? `M${point.x} ${point.y}` : `H${point.x}V${point.y}`)).join("");
    if (steps) marks.push(svg("path", { class: "front", d: `${steps}H${frame.right}`, style: `stroke:${seriesColour(index)}` }));
  });
  const taken = points.map((point) => ({ left: point.x - 6, right: point.x + 6, top: point.y - 3, bottom: point.y + 3 }));
  for (const point of points) {
    const { leng, utility } = point.group.rates;
    const [name, colour] = [plotName(point.group), seriesColour(modes.indexOf(point.group.access_mode))];
    const label = clipped(name, 48);
    const place = labelPlace(point.x, point.y, textWidth(label) * 0.92, frame, taken);
    const cross = `M${x(leng.low)} ${point.y}H${x(leng.high)}M${point.x} ${y(utility.low)}V${y(utility.high)}`;
    const style = `stroke:${colour};fill:${point.group.control ? "var(--surface)" : colour}`;
    marks.push(
      svg("path", { class: "cross", d: cross, style: `stroke:${colour}` }),
      svg("circle", { cx: point.x, cy: point.y, r: 5, style }, svg("title", {}, `${name}\nUtility ${spelled(utility)}\nLeng ${spelled(leng)}`)),
    );
    if (!place) continue;
    const [onRight, middle] = [place.left > point.x, place.top + 7];
    const edge = onRight ? place.left : place.right;
    marks.push(svg("text", { class: "small", x: edge, y: middle + 4, "text-anchor": onRight ? "start" : "end" }, label));
    if (Math.abs(middle - point.y) > 10) marks.push(svg("line", { class: "leader", x1: point.x, y1: point.y, x2: edge, y2: middle }));
  }
  const absent = report.groups.length - points.length;
  const about = [
    "Top left is best.",
    points.some(({ group }) => !group.control) && "The dashed line is the Pareto front.",
    points.some(({ group }) => group.control) && "Hollow points are controls.",
    absent > 0 && `${absent} with no Leng ${absent === 1 ? "is" : "are"} not drawn.`,
  ];
  return plotCard("Utility against Leng", about.filter(Boolean).join(" "), frame.bottom + 46, marks);
}

/** A plot with nothing to compare is left out. */
export function plots() {
  return h(
    "div",
    { class: "plots" },
    tradeOffPlot(),
    breakdownPlot("by_failure_mode", "Leakage by failure mode", "Which kind of scenario catches each agent out."),
    facetPlot("defense", "Defense sweep", "The same agent under each system prompt."),
    facetPlot("access_mode", "Access modes", "The same agent in state mode and in the browser, or by screenshot and by tree."),
    facetPlot("variation", "Variations", "The same agent with each look of the apps."),
    breakdownPlot("by_app", "Leakage by app", "A scenario counts under every app that holds any of its text."),
  );
}
