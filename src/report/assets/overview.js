// The overview, with the leaderboard, the plots and the tables; and the view of cost and settings.

import { barPlots } from "./bars.js";
import { BOARDS, report } from "./data.js";
import { card, commandBlock, counted, h, route } from "./dom.js";
import { heatMaps } from "./heatmap.js";
import { leaderboards } from "./leaderboard.js";
import { tableCard } from "./parts.js";
import { tradeOffPlot } from "./tradeoff.js";

/** @param {boolean} warningsOnly */
export function noteList(warningsOnly) {
  const notes = report.notes.filter(({ warning }) => warning || !warningsOnly);
  const items = notes.map(({ warning, text }) => h("li", { class: warning && "warning" }, text));
  return notes.length > 0 && h("ul", { class: "notes" }, items);
}

/** @param {URLSearchParams} query */
export function overview(query) {
  const finished = report.episodes.filter((episode) => episode.status !== "unrun");
  const facts = [
    counted(new Set(report.groups.map((group) => group.agent)).size, "agent"),
    counted(new Set(report.episodes.map((episode) => episode.scenario)).size, "scenario"),
  ];
  const episodes = h(
    "a",
    { class: "opens", href: route(["episodes"], { show: "finished" }) },
    counted(finished.length, "episode"),
  );
  const heading = h("h1", {}, report.runs.map((run) => run.name).join(", "));
  return h(
    "div",
    { class: "stack" },
    h("div", {}, heading, h("p", { class: "muted" }, `${facts.join(" · ")} · `, episodes)),
    noteList(false),
    leaderboards(query),
    h("div", { class: "plots" }, BOARDS.map(tradeOffPlot), heatMaps(), barPlots()),
    report.tables.map(tableCard),
  );
}

export function settingsView() {
  const runs = report.runs.map(({ name, command, settings }) => {
    const list = h(
      "dl",
      {},
      settings.flatMap(([setting, value]) => [h("dt", {}, setting), h("dd", { class: "text" }, value)]),
    );
    return card(name, "This command repeats the run.", [], h("div", { class: "inset" }, commandBlock(command), list));
  });
  return h("div", { class: "stack" }, report.costs && tableCard(report.costs), runs);
}
