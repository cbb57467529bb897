// Sorts tables by a column.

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
