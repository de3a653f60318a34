// What plots share. Each is SVG that stands alone when saved.

import { card, clipped, saveButton, svg } from "./dom.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Bounds */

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
 * Writes each element's computed style into a copy, which then needs no style sheet. A plot must not use `color-mix`,
 * which is computed to a `color()` that few programs can draw.
 * @param {SVGSVGElement} plot @param {string} heading It is written above the copy, which has no card around it.
 */
function standalone(plot, heading) {
  const copy = /** @type {SVGElement} */ (plot.cloneNode(true));
  const copies = [copy, ...copy.querySelectorAll("*")];
  const kept = [
    "fill",
    "fill-opacity",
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
  for (const link of copy.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  const [top, height] = [-28, plot.viewBox.baseVal.height + 28];
  for (const part of [copy, copy.firstElementChild]) part?.setAttribute("height", String(height));
  copy.firstElementChild?.setAttribute("y", String(top));
  copy.setAttribute("viewBox", `0 ${top} ${PLOT_WIDTH} ${height}`);
  copy.append(svg("text", { x: 16, y: -8, "font-size": 14, "font-weight": 600 }, clipped(heading, 70)));
  return new XMLSerializer().serializeToString(copy);
}

/**
 * @param {string} title @param {string} about @param {number} height @param {Element[]} marks
 * @param {string} whose What tells its file from those of other plots with this title.
 * @param {string} heading Of the saved plot.
 */
export function plotCard(title, about, height, marks, whose = "", heading = title) {
  const plot = svg(
    "svg",
    {
      class: "plot",
      viewBox: `0 0 ${PLOT_WIDTH} ${height}`,
      width: PLOT_WIDTH,
      height,
      role: "group",
      "aria-label": title,
    },
    svg("rect", { class: "paper", width: PLOT_WIDTH, height }),
    marks,
  );
  const name = `${`${title} ${whose}`
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 100)}.svg`;
  return card(
    title,
    about,
    [saveButton("SVG", name, () => standalone(/** @type {SVGSVGElement} */ (plot), heading))],
    plot,
  );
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
