// A bot's games, and the filters on them, which the address keeps.

"use strict";

/**
 * @typedef {[id: string, map: string, place: number, powered: number, faults: number,
 *   forfeit: number, rivals: [rival: number, place: number][], replay: string]} ListedGame
 */

const GAMES_A_PAGE = 15;

/** @param {{rivals: string[], games: ListedGame[]}} list */
function showGames({ rivals, games }) {
  const selects = [...byId("filters").querySelectorAll("select")];
  const valuesOf = games.map((game) => filterValues(game, rivals));
  for (const select of selects.filter(({ options }) => options.length === 1)) {
    const values = [...new Set(valuesOf.flatMap((values) => values[select.name]))];
    values.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    select.append(...values.map((value) => html("option", { value }, value)));
  }
  let most = GAMES_A_PAGE;
  const show = () => {
    const matches = games.filter((_, game) =>
      selects.every(({ name, value }) => !value || valuesOf[game][name].includes(value)),
    );
    const watchable = matches.filter((game) => game[7] === "shown");
    const ordered = [...watchable, ...matches.filter((game) => game[7] !== "shown")];
    const found = `${counted(matches.length, "game")}, ${watchable.length} with a replay.`;
    refill("matches", matches.length ? found : "No game matches these filters.");
    refill("game-rows", ...ordered.slice(0, most).map((game) => gameRow(game, rivals)));
    byId("more").hidden = matches.length <= most;
  };
  const readAddress = () => {
    const asked = new URLSearchParams(location.hash.slice(1));
    const filtered = selects.some(({ name }) => asked.has(name));
    for (const select of filtered ? selects : []) {
      select.value = asked.get(select.name) ?? "";
      if (select.selectedIndex < 0) select.value = "";
    }
    show();
    if (filtered) byId("games").scrollIntoView();
  };
  byId("filters").addEventListener("change", () => {
    const chosen = selects.filter(({ value }) => value).map(({ name, value }) => [name, value]);
    history.replaceState(null, "", `#${String(new URLSearchParams(chosen)) || "games"}`);
    most = GAMES_A_PAGE;
    show();
  });
  byId("more").addEventListener("click", () => {
    most *= 4;
    show();
  });
  addEventListener("hashchange", readAddress);
  readAddress();
}

/**
 * For each filter, the choices that let this game through.
 * @param {ListedGame} game
 * @param {string[]} names
 * @returns {Record<string, string[]>}
 */
function filterValues([, map, place, , faults, forfeit, rivals, replay], names) {
  const won = place === 1 && !forfeit;
  const last = !won && rivals.every(([, theirs]) => theirs <= place);
  const outcomes = Object.entries({ won, lost: !won, last, fault: faults, forfeit });
  return {
    map: [map],
    players: [String(rivals.length + 1)],
    rival: rivals.map(([rival]) => names[rival]),
    outcome: outcomes.filter(([, holds]) => holds).map(([outcome]) => outcome),
    replay: [replay],
  };
}

/**
 * @param {ListedGame} game
 * @param {string[]} names
 */
function gameRow([id, map, place, powered, faults, forfeit, rivals, replay], names) {
  const words = { class: "words" };
  const others = [...rivals].sort((a, b) => a[1] - b[1]);
  return html(
    "tr",
    {},
    html(
      "td",
      words,
      replay === "shown"
        ? html("a", { href: `../games/${id}.html` }, "Watch")
        : html("span", { class: "quiet" }, replay === "held" ? "Held back" : "Not included"),
    ),
    html("td", { class: place === 1 && !forfeit && "strong" }, `${place} of ${rivals.length + 1}`),
    html("td", words, map),
    html(
      "td",
      { class: "words rivals" },
      others.map(([rival, theirs]) => `${names[rival]}\u00a0(${theirs})`).join(", "),
    ),
    html("td", {}, powered),
    html("td", {}, forfeit ? html("span", { class: "tag bad" }, "forfeit") : faults),
    html("td", words, html("code", {}, id)),
  );
}
