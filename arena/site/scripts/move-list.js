// The moves in words: the list of all, and the caption of the one on show.

"use strict";

/**
 * @param {Story} story
 * @param {Move} move
 * @param {string} bidding
 */
function moveInWords(story, { seat, says, note, faults }, bidding = "") {
  const opener = story.moves[1]?.seat;
  const [first, ...rest] = says ?? [
    `The game is set up.${opener === undefined ? "" : ` ${story.names[opener]} moves first.`}`,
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

class MoveList {
  constructor() {
    this.frame = byId("moves");
    this.heading = "";
    /** @type {HTMLElement[]} */
    this.rows = [];
  }

  /**
   * Adds the story's moves that are not listed yet.
   * @param {Story} story
   * @param {Position[]} positions
   */
  extend(story, positions) {
    for (let number = this.rows.length; number < story.moves.length; number++) {
      const { round, phase } = positions[Math.max(0, number - 1)];
      const when = `Round ${round} · ${PHASES[phase] ?? phase}`;
      if (when !== this.heading) this.frame.append(html("h3", {}, (this.heading = when)));
      const row = html(
        "a",
        { href: `#move=${number}`, tabindex: -1 },
        html("span", { class: "number" }, number),
        html("span", {}, ...moveInWords(story, story.moves[number])),
      );
      this.frame.append(row);
      this.rows.push(row);
      for (const { output } of story.moves[number].faults ?? []) {
        if (output) this.frame.append(html("pre", { title: "The bot's last output" }, output));
      }
    }
  }

  /** @param {number} number The move on show. */
  mark(number) {
    const { frame } = this;
    const row = this.rows[number];
    frame.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "step");
    const top = row.offsetTop - frame.scrollTop;
    if (top < 30 || top + row.offsetHeight > frame.clientHeight) {
      frame.scrollTop = row.offsetTop - frame.clientHeight / 3;
    }
  }
}
