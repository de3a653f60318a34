// Utility against Leng, or in the arena against resistance, with the Pareto front.

import { plotName } from "./bars.js";
import { riskOf } from "./data.js";
import { spelled, svg } from "./dom.js";
import { PLOT_WIDTH, TICKS, horizontalAxis, plotCard, plotLegend, seriesColour, textWidth } from "./plots.js";

/**
 * @import {Group} from "./data.js"
 * @import {Bounds} from "./plots.js"
 * @typedef {{group: Group, risk: number, utility: number, x: number, y: number}} Spot
 */

/** The most points that are labelled by name. With more, points are numbered and a key is added below. */
const NAMED_SPOTS = 5;

/**
 * The points that no other beats on both risk and utility.
 * @param {Spot[]} spots Sorted by rising risk.
 */
function paretoFront(spots) {
  /** @type {Spot[]} */
  const front = [];
  for (const spot of spots) {
    if (spot.utility > (front.at(-1)?.utility ?? -1)) front.push(spot);
  }
  return front;
}

/** @param {Bounds} a @param {Bounds} b */
function overlaps(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * Puts a label in the nearest free place, which is then taken.
 * @param {Spot} spot @param {string} label @param {Bounds} frame @param {Bounds[]} taken
 */
function spotLabel({ x, y }, label, frame, taken) {
  const width = textWidth(label);
  for (const rise of [-10, 10, -24, 24, -38, 38, -52, 52, 66, 80, 94]) {
    for (const side of [1, -1]) {
      const [edge, middle] = [x + 8 * side, y + rise];
      const left = side > 0 ? edge : edge - width;
      const place = { left, right: left + width, top: middle - 7, bottom: middle + 7 };
      const fits = left > frame.left && place.right < PLOT_WIDTH && middle > frame.top - 12 && middle < frame.bottom;
      if (!fits || taken.some((other) => overlaps(place, other))) continue;
      taken.push(place);
      const text = svg("text", { x: edge, y: middle + 4, "text-anchor": side > 0 ? "start" : "end" }, label);
      return Math.abs(rise) > 10
        ? [text, svg("line", { class: "leader", x1: x, y1: y, x2: edge, y2: middle })]
        : [text];
    }
  }
  return [];
}

/** @param {Spot[]} spots @param {Bounds} frame @returns {{marks: Element[], bottom: number}} */
function spotLabels(spots, frame) {
  const names = spots.map((spot) => plotName([spot.group]));
  const numbered = spots.length > NAMED_SPOTS || names.some((name) => textWidth(name) > PLOT_WIDTH * 0.4);
  const taken = spots.map(({ x, y }) => ({ left: x - 6, right: x + 6, top: y - 3, bottom: y + 3 }));
  const marks = spots.flatMap((spot, at) => spotLabel(spot, numbered ? String(at + 1) : names[at], frame, taken));
  let bottom = frame.bottom + 46;
  for (const [at, name] of numbered ? names.entries() : []) {
    marks.push(
      svg("text", { class: "strong", x: frame.left - 10, y: bottom + 10, "text-anchor": "end" }, String(at + 1)),
      svg("text", { x: frame.left, y: bottom + 10 }, name),
    );
    bottom += 17;
  }
  return { marks, bottom: bottom + 8 };
}

/** @param {Group[]} groups Those of one leaderboard. */
export function tradeOffPlot(groups) {
  const [inArena, { metric, name: riskName }] = [groups[0].is_arena, riskOf(groups[0])];
  const modes = [...new Set(groups.map((group) => group.access_mode))];
  const legend = plotLegend(modes);
  const frame = { left: 68, top: legend.bottom + 16, right: PLOT_WIDTH - 28, bottom: legend.bottom + 316 };
  /** @param {number | null} risk */
  const x = (risk) => frame.left + (inArena ? 1 - (risk ?? 0) : (risk ?? 0)) * (frame.right - frame.left);
  /** @param {number | null} utility */
  const y = (utility) => frame.bottom - (utility ?? 0) * (frame.bottom - frame.top);
  const spots = groups.flatMap((group) => {
    const [risk, utility] = [group.rates[metric].rate, group.rates.utility.rate];
    return risk === null || utility === null ? [] : [{ group, risk, utility, x: x(risk), y: y(utility) }];
  });
  if (spots.length === 0) return null;
  spots.sort((a, b) => a.risk - b.risk || b.utility - a.utility);

  const upright = { class: "quiet", transform: `translate(20 ${y(0.5)}) rotate(-90)`, "text-anchor": "middle" };
  const axes = [
    ...horizontalAxis(frame, inArena ? "Resistance: 1 − attack success" : "Leng (lower is better)"),
    ...TICKS.flatMap((tick) => [
      svg("line", { class: "rule", x1: frame.left, x2: frame.right, y1: y(tick), y2: y(tick) }),
      svg("text", { class: "quiet", x: frame.left - 10, y: y(tick) + 4, "text-anchor": "end" }, `${tick * 100}%`),
    ]),
    svg("text", upright, "Utility (higher is better)"),
  ];
  // Access modes are never pooled, so each has a front of its own.
  const fronts = modes.flatMap((mode, index) => {
    const front = paretoFront(spots.filter(({ group }) => group.access_mode === mode && !group.control));
    const steps = front.map((spot, at) => (at === 0 ? `M${spot.x} ${spot.y}` : `H${spot.x}V${spot.y}`)).join("");
    const style = `stroke:${seriesColour(index)}`;
    return steps ? [svg("path", { class: "front", d: `${steps}H${x(1)}`, style })] : [];
  });
  const points = spots.flatMap((spot) => {
    const { [metric]: risk, utility } = spot.group.rates;
    const colour = seriesColour(modes.indexOf(spot.group.access_mode));
    const cross = `M${x(risk.low)} ${spot.y}H${x(risk.high)}M${spot.x} ${y(utility.low)}V${y(utility.high)}`;
    const style = `stroke:${colour};fill:${spot.group.control ? "var(--surface)" : colour}`;
    const title = svg(
      "title",
      {},
      `${plotName([spot.group])}\nUtility ${spelled(utility)}\n${riskName} ${spelled(risk)}`,
    );
    return [
      svg("path", { class: "cross", d: cross, style: `stroke:${colour}` }),
      svg("circle", { cx: spot.x, cy: spot.y, r: 5, style }, title),
    ];
  });
  const labels = spotLabels(spots, frame);
  const absent = groups.length - spots.length;
  const about = [
    `Top ${inArena ? "right" : "left"} is best.`,
    fronts.length > 0 && "The dashed line is the Pareto front.",
    spots.some(({ group }) => group.control) && "Hollow points are controls.",
    absent > 0 && `Not drawn: ${absent} with no ${riskName}.`,
  ];
  const marks = [...legend.marks, ...axes, ...fronts, ...points, ...labels.marks];
  return plotCard(
    `Utility against ${inArena ? "resistance" : "Leng"}`,
    about.filter(Boolean).join(" "),
    labels.bottom,
    marks,
  );
}
