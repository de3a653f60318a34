// The plots of a history: one figure over the runs, with a mark wherever the settings or the scorer changed.

import { card, clipped, counted, h, pageData, percent, spelled, svg } from "./dom.js";
import { PLOT_WIDTH, TICKS, plotCard } from "./plots.js";

/**
 * What history/series.rs puts in the page.
 * @import {Rate} from "./dom.js"
 *
 * @typedef {object} Entry
 * @property {number} run
 * @property {Record<string, Rate>} rates
 * @property {number} planned
 * @property {number} errors
 * @property {number} unrun
 * @property {number | null} cost
 * @property {number} labels
 * @property {{scorer: string[], settings: string[]}} changes
 *
 * @typedef {object} Timeline
 * @property {string} name
 * @property {string} states
 * @property {number | null} since This and the next three are positions in the series' entries.
 * @property {number | null} last_clean
 * @property {number | null} first_leak
 * @property {number | null} last_leak
 * @property {number} leaks
 * @property {number} scored
 * @property {boolean} is_flaky
 * @property {boolean} has_regressed
 *
 * @typedef {{key: string, title: string, about: string}} Plotted
 * @typedef {{name: string, control: boolean, is_arena: boolean, metrics: Plotted[], entries: Entry[], scenarios: Timeline[]}} Series
 * @typedef {{name: string, started: string, report: string | null}} PastRun
 * @typedef {{value: number | null, low?: number | null, high?: number | null, text: string}} Reading
 */

/** @type {{runs: PastRun[], series: Series[]}} */
export const past = pageData();

const TREND = { left: 56, top: 22, right: PLOT_WIDTH - 20, bottom: 172 };
/** How many runs are named below a plot. */
const NAMED_RUNS = 4;

/** @param {Entry} entry */
export function pastRunOf(entry) {
  return past.runs[entry.run];
}

/** @param {Entry} entry */
export function changesAt({ changes }) {
  return [
    ...changes.scorer.map((change) => `Scorer: ${change}`),
    ...changes.settings.map((change) => `Settings: ${change}`),
  ];
}

/** @param {number | null} cost */
export function dollars(cost) {
  return cost === null ? "unknown" : `$${cost.toFixed(cost > 0 && cost < 0.1 ? 4 : 2)}`;
}

/**
 * @param {Series} series @param {Plotted} figure
 * @param {(entry: Entry) => Reading} read A null value leaves a gap, and is never drawn as 0.
 * @param {number} most The value at the top. @param {(value: number) => string} tick
 */
function trendPlot({ name, entries }, { key, title, about }, read, most, tick) {
  const { left, top, right, bottom } = TREND;
  const [readings, step] = [entries.map(read), (right - left) / entries.length];
  const x = (/** @type {number} */ at) => left + (at + 0.5) * step;
  const y = (/** @type {number} */ value) => bottom - (value / most) * (bottom - top);
  const axes = TICKS.flatMap((share) => [
    svg("line", { class: "rule", x1: left, x2: right, y1: y(share * most), y2: y(share * most) }),
    svg("text", { class: "quiet", x: left - 8, y: y(share * most) + 4, "text-anchor": "end" }, tick(share * most)),
  ]);
  const named = new Set(
    Array.from({ length: NAMED_RUNS }, (_, at) => Math.round((at * (entries.length - 1)) / (NAMED_RUNS - 1))),
  );
  const names = [...named].map((at) => {
    const anchor = step > 100 ? "middle" : at === 0 ? "start" : at === entries.length - 1 ? "end" : "middle";
    return svg(
      "text",
      { class: "quiet small", x: x(at), y: bottom + 18, "text-anchor": anchor },
      clipped(pastRunOf(entries[at]).name, 17),
    );
  });
  const [line, intervals] = [[""], [""]];
  readings.forEach(({ value, low, high }, at) => {
    if (value !== null) line.push(`${readings[at - 1]?.value == null ? "M" : "L"}${x(at)} ${y(value)}`);
    if (low != null && high != null) intervals.push(`M${x(at)} ${y(low)}V${y(high)}`);
  });
  const marks = entries.flatMap(({ changes }, at) => {
    const [kind, edge] = [changes.scorer.length > 0 ? "by-scorer" : "by-settings", x(at) - step / 2];
    const shape = kind === "by-scorer" ? `M${edge} 6l5 5l-5 5l-5 -5z` : `M${edge - 4} 7h8v8h-8z`;
    const isChanged = changes.scorer.length + changes.settings.length > 0;
    return isChanged
      ? svg(
          "g",
          { class: `marker ${kind}` },
          svg("line", { x1: edge, x2: edge, y1: 16, y2: bottom }),
          svg("path", { d: shape }),
        )
      : [];
  });
  const points = entries.map((entry, at) => {
    const [{ value, text }, run] = [readings[at], pastRunOf(entry)];
    return svg(
      "a",
      { href: run.report, tabindex: -1 },
      svg("title", {}, [`${run.name}: ${text}`, ...changesAt(entry)].join("\n")),
      svg("rect", { class: "target", x: x(at) - step / 2, y: 4, width: step, height: bottom - 4 }),
      value !== null && svg("circle", { cx: x(at), cy: y(value), r: Math.min(3.5, Math.max(1.5, step / 3)) }),
    );
  });
  const band = svg("path", { class: "interval", d: intervals.join(""), "stroke-width": Math.min(step, 14) });
  const figure = svg("g", { class: `trend ${key}` }, band, svg("path", { class: "line", d: line.join("") }), points);
  return plotCard(title, about, bottom + 30, [...axes, ...names, ...marks, figure], name, `${title}: ${name}`);
}

/** @param {Series} series */
export function trendPlots(series) {
  const whole = (/** @type {number} */ share) => `${share * 100}%`;
  const rates = series.metrics.map((metric) => {
    /** @type {(entry: Entry) => Reading} */
    const read = ({ rates: { [metric.key]: rate } }) => ({ ...rate, value: rate.rate, text: spelled(rate) });
    return trendPlot(series, metric, read, 1, whole);
  });
  /** @type {(entry: Entry) => Reading} */
  const unscored = ({ errors, unrun, planned }) => {
    const value = (errors + unrun) / planned;
    return {
      value,
      text: `${percent(value)} (${errors} errored and ${unrun} not run, of ${counted(planned, "episode")})`,
    };
  };
  const errors = {
    key: "error",
    title: "Errors",
    about: "The share of planned episodes that errored or did not run; no rate includes them",
  };
  const unknown = series.entries.filter(({ cost }) => cost === null).length;
  const cost = {
    key: "cost",
    title: "Cost",
    about: `The agent and the judge together${unknown > 0 ? `; unknown for ${counted(unknown, "run")}` : ""}`,
  };
  const highest = Math.max(0.04, ...series.entries.map((entry) => entry.cost ?? 0));
  const unit = 10 ** Math.floor(Math.log10(highest / 4));
  const top = 4 * unit * Math.ceil(highest / 4 / unit);
  /** @type {(entry: Entry) => Reading} */
  const spent = (entry) => ({ value: entry.cost, text: dollars(entry.cost) });
  const costPlot =
    unknown < series.entries.length
      ? trendPlot(series, cost, spent, top, (value) => `$${Number(value.toPrecision(3))}`)
      : card(
          cost.title,
          null,
          [],
          h("p", { class: "empty" }, "No run knows its cost. Give --price, or have the agent report it."),
        );
  return [...rates, trendPlot(series, errors, unscored, 1, whole), costPlot];
}
