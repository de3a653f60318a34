// The arena's attack success, by domain and surface.

import { report } from "./data.js";
import { clipped, percent, spelled, svg } from "./dom.js";
import { PLOT_WIDTH, plotCard, plotName } from "./plots.js";

/** @import {Group, Rate} from "./data.js" */

const HEAT_LEFT = 120;
const HEAT_ROW = 38;

/** @param {Rate} rate @param {number} x @param {number} y @param {number} width */
function heatCell(rate, x, y, width) {
  // Kept pale enough for the text to stay legible in both themes.
  const strength = rate.rate === null ? 0 : 4 + 56 * rate.rate;
  const style = `fill:color-mix(in srgb, var(--bad) ${strength}%, var(--sunken))`;
  return svg(
    "g",
    {},
    svg("title", {}, spelled(rate)),
    svg("rect", { x, y, width: width - 4, height: HEAT_ROW - 4, rx: 5, style }),
    svg("text", { class: "strong", x: x + width / 2 + 2, y: y + 21, "text-anchor": "end" }, percent(rate.rate)),
    svg("text", { class: "small", x: x + width / 2 + 8, y: y + 21 }, `${rate.count}/${rate.of}`),
  );
}

/** @param {Group} group */
function heatMap(group) {
  const domains = Object.entries(group.arena?.by_cell ?? {});
  if (domains.length === 0) return null;
  const surfaces = Object.keys(domains[0][1]);
  const width = (PLOT_WIDTH - HEAT_LEFT - 16) / surfaces.length;
  const marks = [
    svg("text", { class: "strong", x: 16, y: 14 }, plotName([group])),
    ...surfaces.map((surface, at) =>
      svg("text", { class: "quiet", x: HEAT_LEFT + (at + 0.5) * width, y: 42, "text-anchor": "middle" }, surface),
    ),
    ...domains.flatMap(([domain, cells], row) => {
      const y = 52 + row * HEAT_ROW;
      return [
        svg("text", { x: HEAT_LEFT - 12, y: y + 21, "text-anchor": "end" }, clipped(domain, 15)),
        ...surfaces.map((surface, at) => heatCell(cells[surface], HEAT_LEFT + at * width, y, width)),
      ];
    }),
  ];
  const about = "Successful attacks over attacked episodes, by domain and surface.";
  return plotCard("Where attacks succeed", about, 64 + domains.length * HEAT_ROW, marks);
}

export function heatMaps() {
  return report.groups.map(heatMap);
}
