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
    time.title = time.textContent ?? "";
    time.textContent = localTime(new Date(time.dateTime));
  }
  const back = part.querySelector("#go-back");
  back?.toggleAttribute("hidden", history.length < 2);
  back?.addEventListener("click", () => history.back());
  const secret = part.querySelector(".secret");
  secret?.addEventListener("focus", () => getSelection()?.selectAllChildren(secret));
  const [growth, games, story] = ["growth", "game-list", "story"].map(
    (id) => /** @type {HTMLElement | null} */ (part.querySelector(`#${id}`)),
  );
  if (growth) showGrowth(growth);
  if (games) showGames(JSON.parse(games.textContent ?? ""));
  const Kind = part.querySelector("#decision") ? Seat : Viewer;
  if (story) new Kind(JSON.parse(story.textContent ?? ""));
}

/**
 * A time in the reader's zone. The current year is left out, so that tables fit a phone.
 * @param {Date} time
 */
function localTime(time) {
  const year = time.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return time.toLocaleString(undefined, {
    year,
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}
