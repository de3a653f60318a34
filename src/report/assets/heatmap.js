// The arena's attack success, by domain and surface.

import { plotName } from "./bars.js";
import { nameOf, report } from "./data.js";
import { clipped, percent, spelled, svg } from "./dom.js";
import { groupRoute } from "./parts.js";
import { PLOT_WIDTH, plotCard } from "./plots.js";

/** @import {Group} from "./data.js" */

const HEAT_LEFT = 120;
const HEAT_ROW = 38;

/**
 * @param {Group} group @param {string} domain @param {string} surface
 * @param {number} x @param {number} y @param {number} width
 */
function heatCell(group, domain, surface, x, y, width) {
  const rate = group.arena?.by_cell[domain][surface];
  if (!rate) return svg("g");
  // Kept pale enough for the text to stay legible in both themes.
  const strength = rate.rate === null ? 0 : 0.04 + 0.56 * rate.rate;
  const shape = { x, y, width: width - 4, height: HEAT_ROW - 4, rx: 5 };
  return svg(
    "a",
    { class: "heat", href: groupRoute(group, "attack_success", { domain, surface }) },
    svg("title", {}, `${domain}, ${surface}: ${spelled(rate)}`),
    svg("rect", { ...shape, style: "fill:var(--sunken)" }),
    svg("rect", { ...shape, style: `fill:var(--bad);fill-opacity:${strength}` }),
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
    ...domains.flatMap(([domain], row) => {
      const y = 52 + row * HEAT_ROW;
      return [
        svg("text", { x: HEAT_LEFT - 12, y: y + 21, "text-anchor": "end" }, clipped(domain, 15)),
        ...surfaces.map((surface, at) => heatCell(group, domain, surface, HEAT_LEFT + at * width, y, width)),
      ];
    }),
  ];
  const about = "Successful attacks over attacked episodes, by domain and surface.";
  // Two long names can begin alike, so the row's number comes first.
  const whose = `${report.groups.indexOf(group) + 1} ${nameOf(group)}`;
  return plotCard("Where attacks succeed", about, 64 + domains.length * HEAT_ROW, marks, whose);
}

export function heatMaps() {
  return report.groups.map(heatMap);
}
