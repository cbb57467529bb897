// A bot's games, and the filters on them, which the address keeps.

"use strict";

/**
 * @typedef {[id: string, map: string, place: number, powered: number, faults: number,
 *   forfeit: number, rivals: [rival: number, place: number, forfeit: number][],
 *   replay: string]} ListedGame
 */

const GAMES_A_PAGE = 15;

/**
 * The address's query is the only record of the filters. The menus and the list both follow it.
 * @param {{rivals: string[], games: ListedGame[]}} list
 */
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
    const asked = new URLSearchParams(location.search);
    for (const select of selects) setMenu(select, asked.get(select.name) ?? "");
    const matches = games.filter((_, game) =>
      selects.every(({ name, value }) => !value || valuesOf[game][name].includes(value)),
    );
    const watchable = matches.filter((game) => game[7] === "shown");
    const ordered = [...watchable, ...matches.filter((game) => game[7] !== "shown")];
    refill("matches", ...matchesInWords(selects, matches.length, watchable.length));
    refill("game-rows", ...ordered.slice(0, most).map((game) => gameRow(game, rivals)));
    byId("more").hidden = matches.length <= most;
  };
  const filterBy = (/** @type {URLSearchParams} */ filters) => {
    const address = new URL("#games", location.href);
    address.search = String(filters);
    history.replaceState(null, "", address);
    most = GAMES_A_PAGE;
    show();
  };
  const readAddress = () => {
    // Links from an earlier release have the filters after the "#".
    const linked = new URLSearchParams(location.hash.slice(1));
    if (!selects.some(({ name }) => linked.has(name))) return show();
    filterBy(linked);
    byId("games").scrollIntoView();
  };
  byId("filters").addEventListener("change", () => {
    const chosen = selects.filter(({ value }) => value).map(({ name, value }) => [name, value]);
    filterBy(new URLSearchParams(chosen));
  });
  byId("more").addEventListener("click", () => {
    most *= 4;
    show();
  });
  onpopstate = readAddress; // A server's page sets this again whenever the list changes.
  readAddress();
}

/**
 * Sets a menu. A value that it lacks, such as a rival who has gone, is added while it is chosen.
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
function setMenu(select, value) {
  select.querySelector(".unknown")?.remove();
  select.value = value;
  if (select.selectedIndex >= 0) return;
  select.append(html("option", { value, class: "unknown" }, value));
  select.value = value;
}

/**
 * This names the chosen rival, as a closed menu has no room for a long name.
 * @param {HTMLSelectElement[]} selects
 * @param {number} matches
 * @param {number} watchable
 */
function matchesInWords(selects, matches, watchable) {
  const named = (/** @type {string} */ value) => html("b", { class: "name" }, value);
  const unknown = selects.find((select) => select.querySelector(".unknown"));
  if (unknown) {
    const filter = unknown.previousSibling?.textContent?.trim().toLowerCase();
    const advice = ". Choose Any to remove that filter.";
    return [`None of this bot's games that count has the ${filter} `, named(unknown.value), advice];
  }
  const rival = selects.find(({ name }) => name === "rival")?.value;
  const against = rival ? [" against ", named(rival)] : [];
  if (!matches) return ["No game", ...against, " matches these filters."];
  return [counted(matches, "game"), ...against, `, ${watchable} with a replay.`];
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
  const others = [...rivals]
    .sort((a, b) => a[1] - b[1])
    .map(([rival, theirs, forfeited]) => [
      html("span", { class: "name" }, names[rival]),
      `\u00a0(${forfeited ? "forfeit" : theirs})`,
    ]);
  // Bots that forfeit tie for last, although their rank is 1 if no bot finished.
  const finish = `${forfeit ? "last" : place} of ${rivals.length + 1}`;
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
    html("td", { class: place === 1 && !forfeit && "strong" }, finish),
    html("td", words, map),
    html(
      "td",
      { class: "words rivals" },
      ...others.flatMap((parts, at) => [
        html("span", {}, ...parts, at < others.length - 1 && ","),
        " ",
      ]),
    ),
    html("td", {}, powered),
    html("td", {}, forfeit ? html("span", { class: "tag bad" }, "forfeit") : faults),
    html("td", words, html("code", {}, id)),
  );
}
