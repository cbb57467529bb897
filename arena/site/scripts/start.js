// Brings to life whichever parts the page has. A page gets all of this folder's files as one script.

"use strict";

addEventListener("DOMContentLoaded", () => {
  for (const table of document.querySelectorAll("table")) {
    if (table.classList.contains("sortable")) makeSortable(table);
    if (table.classList.contains("heat")) explainPairs(table);
  }
  const [growth, games, story] = ["growth", "game-list", "story"].map((id) =>
    document.getElementById(id),
  );
  if (growth) showGrowth(growth);
  if (games) showGames(JSON.parse(games.textContent ?? ""));
  if (story) new Viewer(JSON.parse(story.textContent ?? ""));
});
