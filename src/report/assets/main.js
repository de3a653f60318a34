// Chooses the view from the address. page.rs joins these files into one script, this one last.

import { report } from "./data.js";
import { card, commandBlock, counted, h, route, tableCard } from "./dom.js";
import { episodeView } from "./episode.js";
import { gridView } from "./grid.js";
import { heatMaps } from "./heatmap.js";
import { leaderboard } from "./leaderboard.js";
import { barPlots } from "./plots.js";
import { scenarioView } from "./scenario.js";
import { tradeOffPlot } from "./tradeoff.js";

function overview() {
  const finished = report.episodes.filter((episode) => episode.status !== "unrun");
  const facts = [
    counted(new Set(report.groups.map((group) => group.agent)).size, "agent"),
    counted(new Set(report.episodes.map((episode) => episode.scenario)).size, "scenario"),
    counted(finished.length, "episode"),
  ];
  const notes = report.notes.map(({ warning, text }) => h("li", { class: warning && "warning" }, text));
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      {},
      h("h1", {}, report.runs.map((run) => run.name).join(", ")),
      h("p", { class: "muted" }, facts.join(" · ")),
    ),
    notes.length > 0 && h("ul", { class: "notes" }, notes),
    leaderboard(),
    h("div", { class: "plots" }, tradeOffPlot(), heatMaps(), barPlots()),
    report.tables.map(tableCard),
  );
}

function settingsView() {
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

/** @type {Record<string, (path: string[], query: URLSearchParams) => Element | null | Promise<Element | null>>} */
const VIEWS = {
  "": overview,
  episodes: (_, query) => gridView(query),
  scenario: ([name]) => scenarioView(name),
  episode: episodeView,
  settings: settingsView,
};

/**
 * Decodes a part of the address. A malformed part is returned unchanged.
 * @param {string} part
 */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

async function navigate() {
  const address = location.hash;
  const [path, query] = address.replace(/^#\/?/, "").split("?");
  const [name, ...rest] = path.split("/").map(decoded);
  const view = Object.hasOwn(VIEWS, name) ? await VIEWS[name](rest, new URLSearchParams(query)) : null;
  const main = document.querySelector("main");
  if (address !== location.hash || !main || view?.isConnected) return;
  main.replaceChildren(view ?? h("p", { class: "empty" }, "This report has no such page."));
  scrollTo(0, 0);
  const tab = route([rest.length > 0 ? "episodes" : name]);
  for (const link of document.querySelectorAll("#views a"))
    link.ariaCurrent = link.getAttribute("href") === tab ? "page" : null;
}

document.getElementById("theme")?.addEventListener("click", () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});
addEventListener("hashchange", navigate);
navigate();
