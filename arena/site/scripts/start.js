// Brings to life whichever parts the page has. A page gets all of this folder's files as one script.

"use strict";

addEventListener("DOMContentLoaded", () => {
  followChanges();
  activate(document.body);
});

/** @param {Element} part The whole page, or a part of it that has just been replaced. */
function activate(part) {
  for (const table of part.querySelectorAll("table")) {
    if (table.classList.contains("sortable")) makeSortable(table);
    if (table.classList.contains("heat")) explainPairs(table);
  }
  for (const time of part.querySelectorAll("time")) {
    const options = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
    time.title = time.textContent ?? "";
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, options);
  }
  part.querySelector("#go-back")?.addEventListener("click", () => history.back());
  const [growth, games, story] = ["growth", "game-list", "story"].map(
    (id) => /** @type {HTMLElement | null} */ (part.querySelector(`#${id}`)),
  );
  if (growth) showGrowth(growth);
  if (games) showGames(JSON.parse(games.textContent ?? ""));
  if (story) new Viewer(JSON.parse(story.textContent ?? ""));
}
