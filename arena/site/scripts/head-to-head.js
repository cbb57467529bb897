// Spells out a cell of the head-to-head table, which is chosen by pointer or by keyboard.

"use strict";

/**
 * The table is one stop for Tab, and the arrow keys move among its names and cells.
 * @param {HTMLTableElement} table
 */
function explainPairs(table) {
  const rows = [...table.tBodies[0].rows];
  const links = rows.map((row) => /** @type {HTMLAnchorElement} */ (row.querySelector("a")));
  /** @type {HTMLElement[][]} */
  const grid = rows.map((row, at) => [links[at], ...row.querySelectorAll("td")]);
  const first = /** @type {HTMLElement | null} */ (table.querySelector("td[data-n]")) ?? links[0];
  let stop = first;
  table.setAttribute("role", "grid");
  for (const item of grid.flat()) item.tabIndex = item === first ? 0 : -1;
  refill("pair", "Choose a cell for the games behind it, or use the arrow keys and Enter.");

  const place = () => {
    const row = grid.findIndex((items) => items.includes(stop));
    return [row, grid[row].indexOf(stop)];
  };
  table.addEventListener("focusin", (event) => {
    stop.tabIndex = -1;
    stop.classList.remove("chosen");
    stop = /** @type {HTMLElement} */ (event.target);
    stop.tabIndex = 0;
    const [row, column] = place();
    if (!column) return;
    stop.classList.add("chosen");
    refill("pair", ...pairInWords(links[row], links[column - 1], stop.dataset.n));
  });
  // A tap on a touch screen, or a screen reader's click, need not move the focus by itself.
  table.addEventListener("click", ({ target }) =>
    /** @type {Element} */ (target).closest("td")?.focus(),
  );
  table.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [row, column] = place();
    if (event.key === "Enter" && column) byId("pair").querySelector("a")?.click();
    /** @type {Record<string, number[] | undefined>} */
    const moves = {
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      Home: [row, 0],
      End: [row, rows.length],
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    grid[move[0]]?.[move[1]]?.focus({ preventScroll: true });
    scrollClearOfHeaders(table, stop);
  });
}

/**
 * Brings a cell into view, and not under the row of numbers or the column of names.
 * @param {HTMLTableElement} table
 * @param {HTMLElement} cell
 */
function scrollClearOfHeaders(table, cell) {
  const corner = table.rows[0].cells[0];
  const frame = /** @type {HTMLElement} */ (table.parentElement);
  frame.style.scrollPadding = `${corner.offsetHeight + 4}px 4px 4px ${corner.offsetWidth + 4}px`;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * @param {HTMLAnchorElement} bot
 * @param {HTMLAnchorElement} rival
 * @param {string | undefined} counts The games in which the bot was ahead, tied and behind.
 */
function pairInWords(bot, rival, counts) {
  const [own, theirs] = [bot, rival].map(({ text }) => html("b", { class: "name" }, text));
  if (bot === rival) return [own, " does not play against itself."];
  if (!counts) return [own, " never met ", theirs, "."];
  const [ahead, tied, behind] = counts.split(" ");
  const filter = new URLSearchParams({ rival: rival.text });
  return [
    own,
    " against ",
    theirs,
    `: ahead in ${ahead}, tied in ${tied}, behind in ${behind}. `,
    html("a", { href: `${bot.getAttribute("href")}?${filter}#games` }, "See the games"),
  ];
}
