// Sorts tables by a column, and spells out a cell of the head-to-head map.

"use strict";

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const headers = [...table.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  headers.forEach((header, column) => {
    if (header.hasAttribute("data-unsorted")) return;
    const words = header.classList.contains("words");
    const button = html("button", { type: "button" }, ...header.childNodes);
    header.append(button);
    button.addEventListener("click", () => {
      const first = header.dataset.first ?? (words ? "ascending" : "descending");
      const now = header.getAttribute("aria-sort");
      const ascending = now ? now === "descending" : first === "ascending";
      for (const other of headers) other.removeAttribute("aria-sort");
      header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      const keyed = rows.map((row) => ({ row, key: sortKey(row.cells[column], words) }));
      keyed.sort(({ key: a }, { key: b }) => {
        if (typeof a === "string" || typeof b === "string") {
          return (ascending ? 1 : -1) * `${a}`.localeCompare(`${b}`, "en", { numeric: true });
        }
        // A cell with no figure goes last either way.
        return Number(isNaN(a)) - Number(isNaN(b)) || (ascending ? a - b : b - a) || 0;
      });
      table.tBodies[0].append(...keyed.map(({ row }) => row));
    });
  });
}

/**
 * @param {HTMLTableCellElement} cell
 * @param {boolean} words
 */
function sortKey(cell, words) {
  const text = cell.textContent ?? "";
  if (cell.dataset.value) return Number(cell.dataset.value);
  return words ? text : Number.parseFloat(text.replace(/[,>]/g, ""));
}

/** @param {HTMLTableElement} table */
function explainPairs(table) {
  const links = [...table.tBodies[0].rows].map((row) => row.querySelector("a"));
  refill("pair", "Choose a cell for the games behind it.");
  table.addEventListener("click", (event) => {
    const cell = /** @type {Element} */ (event.target).closest("td");
    const row = cell?.closest("tr");
    const [bot, rival] = cell && row ? [links[row.sectionRowIndex], links[cell.cellIndex - 1]] : [];
    if (!cell?.dataset.n || !bot || !rival) return;
    const [ahead, tied, behind] = cell.dataset.n.split(" ").map(Number);
    const filter = new URLSearchParams({ rival: rival.text });
    table.querySelector(".chosen")?.classList.remove("chosen");
    cell.classList.add("chosen");
    refill(
      "pair",
      html("b", {}, bot.text),
      " against ",
      html("b", {}, rival.text),
      `: ahead in ${ahead}, tied in ${tied}, behind in ${behind}. `,
      html("a", { href: `${bot.getAttribute("href")}#${filter}` }, "See the games"),
    );
  });
}
