// The moves in words: the list of all, and the caption of the one on show.

"use strict";

/**
 * @param {Story} story
 * @param {Move} move
 * @param {string} bidding
 */
function moveInWords(story, { seat, says, note, faults }, bidding = "") {
  const [first, ...rest] = says ?? [
    `The game is set up. ${story.names[story.moves[1].seat ?? 0]} moves first.`,
  ];
  const quote = note && html("q", {}, note);
  const refused = faults?.some((fault) => fault.seat === seat);
  return [
    ...(faults ?? []).map((fault) => html("span", { class: "fault" }, fault.says)),
    refused && quote && html("span", { class: "note" }, "Its note on the refused move: ", quote),
    html(
      "span",
      { class: "deed" },
      seat !== undefined && emblem(seat),
      html("span", { class: "said" }, first),
      rest.length > 0 && html("span", { class: "quiet" }, ` ${rest.join(" ")}`),
    ),
    bidding && html("span", { class: "bidding" }, bidding),
    !refused && quote && html("span", { class: "note" }, quote),
  ];
}

/**
 * How a running auction stands. The sentence of an offer or a sale says that already.
 * @param {Story} story
 * @param {Position | undefined} before
 * @param {Position} position
 */
function biddingInWords(story, before, { auction }) {
  if (!auction) return "";
  const [plant, bid, leader, bidders] = auction;
  if (!bidders.length || (plant !== null && before?.auction?.[0] !== plant)) return "";
  const lot = plant === null ? "Transformer station" : `Plant ${plant}`;
  return `${lot}: ${leader === null ? "no bid yet" : `bid of ${bid} by ${story.names[leader]}`}`;
}

/**
 * Returns the function that marks the move on show.
 * @param {Story} story
 * @param {Position[]} positions
 * @returns {(move: number) => void}
 */
function listMoves(story, positions) {
  const frame = byId("moves");
  let heading = "";
  const rows = story.moves.map((move, number) => {
    const { round, phase } = positions[Math.max(0, number - 1)];
    const when = `Round ${round} · ${PHASES[phase] ?? phase}`;
    if (when !== heading) frame.append(html("h3", {}, (heading = when)));
    const row = html(
      "a",
      { href: `#move=${number}`, tabindex: -1 },
      html("span", { class: "number" }, number),
      html("span", {}, ...moveInWords(story, move)),
    );
    frame.append(row);
    for (const { output } of move.faults ?? []) {
      if (output) frame.append(html("pre", { title: "The bot's last output" }, output));
    }
    return row;
  });
  return (number) => {
    const row = rows[number];
    frame.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "step");
    const top = row.offsetTop - frame.scrollTop;
    if (top < 30 || top + row.offsetHeight > frame.clientHeight) {
      frame.scrollTop = row.offsetTop - frame.clientHeight / 3;
    }
  };
}
