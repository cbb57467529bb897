// A person's seat: follows the game, shows the others' moves one by one, and sends the person's.

"use strict";

const QUICKEST_POLL_MS = 30;
const WAITING_POLL_MS = 700; // while others move
const IDLE_POLL_MS = 3000; // on the person's own turn, which only another tab or an ending changes

/**
 * @typedef {object} SeatState
 * @property {Move[]} moves Those that the page did not have.
 * @property {number | null} next The seat to move.
 * @property {Decision | null} decision
 * @property {{seat: number, rank: number, score: string}[] | null} outcome
 * @property {string | null} stopped Why the game ended before its result.
 */

class RefusedError extends Error {}

/**
 * Asks this seat's own address. Throws `RefusedError` with the server's reason.
 * @param {"GET" | "POST"} method
 * @param {string} route
 * @param {Record<string, string | number>} fields
 */
async function askSeat(method, route, fields = {}) {
  const form = new URLSearchParams(Object.entries(fields).map(([key, value]) => [key, `${value}`]));
  const answer = await fetch(method === "GET" ? `${route}?${form}` : route, {
    method,
    body: method === "GET" ? undefined : form,
    headers: { Accept: "application/json" },
    signal: AbortSignal.timeout(30000),
  });
  const content = await answer.json();
  if (!answer.ok) throw new RefusedError(content.detail);
  return content;
}

class Seat {
  /** @param {Story} story */
  constructor(story) {
    this.story = story;
    story.you = Number(byId("decision").dataset.seat);
    /** @type {SeatState} */
    this.state = { moves: [], next: null, decision: null, outcome: null, stopped: null };
    /** @type {Decision | null} The decision, with what has been chosen so far. */
    this.decision = null;
    /** @type {unknown} What the panel shows. */
    this.drawn = undefined;
    this.queue = Promise.resolve(); // Requests go one at a time, so that no click is lost.
    this.poller = 0;
    this.pollWait = QUICKEST_POLL_MS;
    this.isCutOff = false;
    this.title = document.title;
    this.viewer = new Viewer(story, story.moves.length - 1);
    this.viewer.onShow = () => this.show();
    this.listen();
    this.poll();
  }

  listen() {
    addEventListener("click", (event) => {
      const target = /** @type {Element} */ (event.target);
      const key = target.closest("[data-key]")?.getAttribute("data-key");
      const step = target.closest("[data-step]")?.getAttribute("data-step");
      // The second half of a double click must not answer the next decision.
      if (key && (event.detail < 2 || !["confirm", "pass"].includes(key))) this.act(key);
      if (step && this.decision) {
        bidInput()?.stepUp(Number(step));
        this.changeBid();
      }
    });
    addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
      if (event.key === "Enter" && event.target === bidInput()) this.act("confirm");
      if (event.key.toLowerCase() === "h") this.act("hint");
    });
    byId("decision").addEventListener("input", () => this.changeBid());
    byId("skip").addEventListener("click", () => this.viewer.stopAt(this.viewer.last));
    byId("leave").addEventListener("click", () => {
      if (!confirm("Leave the game? It ends for everyone, and cannot be continued.")) return;
      this.enqueue(() => askSeat("POST", "leave"));
      this.poll();
    });
    const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
    speed.value = sessionStorage.getItem("speed") ?? speed.value;
    speed.addEventListener("change", () => sessionStorage.setItem("speed", speed.value));
  }

  /** @param {() => Promise<unknown>} task */
  enqueue(task) {
    this.queue = this.queue.then(task).then(
      () => {},
      (error) => {
        if (error instanceof RefusedError) return refill("trouble", error.message);
        this.isCutOff = true;
        refill(
          "trouble",
          "The game does not answer, and this page will keep trying. " +
            "If you began it with arena play, its terminal says whether it has ended.",
        );
      },
    );
  }

  poll() {
    clearTimeout(this.poller);
    this.enqueue(async () => {
      try {
        await this.update(await askSeat("GET", "state", { known: this.story.moves.length }));
      } finally {
        clearTimeout(this.poller);
        const most = this.decision || this.isCutOff ? IDLE_POLL_MS : WAITING_POLL_MS;
        this.pollWait = this.decision ? most : Math.min(most, this.pollWait * 1.4);
        if (!this.isOver()) this.poller = setTimeout(() => this.poll(), this.pollWait);
      }
    });
  }

  isOver() {
    return Boolean(this.state.outcome || this.state.stopped);
  }

  /** @param {SeatState} state */
  async update(state) {
    if (this.isCutOff) refill("trouble");
    this.isCutOff = false;
    this.state = state;
    if (state.decision?.number !== this.decision?.number) {
      this.decision = state.decision && (await this.withSavedChoice(state.decision));
    }
    if (state.moves.length) this.pollWait = Math.min(this.pollWait, 5 * QUICKEST_POLL_MS);
    this.viewer.extend(state.moves, state.next ?? undefined);
    document.title = `${this.decision ? "Your turn · " : ""}${this.title}`;
    this.show();
  }

  /**
   * The decision as it was before the page was reloaded.
   * @param {Decision} decision
   * @returns {Promise<Decision>}
   */
  async withSavedChoice(decision) {
    const [number, move] = JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]");
    if (number !== decision.number) return decision;
    return askSeat("GET", "choice", { number, move }).catch(() => decision);
  }

  /** @param {string} key */
  act(key) {
    const number = this.decision?.number;
    if (this.drawn !== this.decision) return;
    this.enqueue(async () => {
      const { decision } = this;
      if (!decision || decision.number !== number) return;
      refill("trouble");
      try {
        if (key === "confirm") await this.send(number, chosenMove(decision));
        else if (key === "pass") await this.send(number, decision.pass?.move);
        else if (key === "hint") this.choose(await askSeat("GET", "hint", { number }));
        else {
          const move = controlsOf(decision).find((control) => control.key === key)?.move;
          if (!move) return;
          this.choose(await askSeat("GET", "choice", { number, move: JSON.stringify(move) }));
        }
      } catch (error) {
        this.poll(); // The game may have moved on in another tab.
        throw error;
      }
    });
  }

  /** @param {Decision} decision */
  choose(decision) {
    this.decision = decision;
    saveChoice(decision.number, decision.confirm?.move);
    this.show();
  }

  changeBid() {
    if (!this.decision) return;
    saveChoice(this.decision.number, chosenMove(this.decision));
    showMoney(this.decision);
  }

  /**
   * @param {number} number
   * @param {SentMove | undefined} move
   */
  async send(number, move) {
    if (!move) return;
    await askSeat("POST", "move", { number, move: JSON.stringify(move) });
    this.decision = null;
    this.pollWait = QUICKEST_POLL_MS;
    this.show();
    this.poll();
  }

  /** Shows the decision or the result, once the viewer has shown all the moves before it. */
  show() {
    const { viewer, state, story } = this;
    const isLatest = viewer.move === viewer.last && !viewer.player;
    const decision = isLatest ? this.decision : null;
    const ending = isLatest && (state.stopped ?? state.outcome);
    const mover = state.next === null || state.next === story.you ? "" : story.names[state.next];
    const waiting = isLatest ? mover && `Waiting for ${mover}…` : "";
    byId("transport").classList.toggle("deciding", Boolean(decision || ending));
    byId("skip").hidden = isLatest;
    byId("leaving").hidden = this.isOver();
    markBoard(decision);
    const wanted = decision || ending || waiting;
    if (wanted === this.drawn) return;

    const panel = byId("decision");
    const isNew = Number(panel.dataset.number) !== decision?.number;
    const focused = document.activeElement?.closest("#decision [data-key]");
    this.drawn = wanted;
    panel.dataset.number = String(decision?.number ?? "");
    panel.dataset.kind = decision?.kind ?? (ending ? "over" : "");
    if (decision) drawDecision(story, decision);
    else if (ending) this.drawEnding();
    else refill("decision", html("p", { class: "quiet" }, waiting));
    const key = CSS.escape(focused?.getAttribute("data-key") ?? "");
    const same = isNew ? null : panel.querySelector(`[data-key="${key}"]`);
    const next = /** @type {HTMLElement | null} */ (same ?? panel.querySelector("h2"));
    next?.focus({ preventScroll: true });
    if (decision) viewer.showCities(citiesToShow(decision, isNew));
  }

  drawEnding() {
    const { story, state } = this;
    const own = state.outcome?.find(({ seat }) => seat === story.you);
    if (!own || !state.outcome) {
      return refill("decision", decisionHeading("The game has no result", state.stopped ?? ""));
    }
    const title = own.rank === 1 ? "You won!" : `You came ${ordinal(own.rank)}.`;
    const places = state.outcome.map(({ seat, rank, score }) =>
      html(
        "li",
        { value: rank },
        emblem(seat),
        html("b", { class: "name" }, story.names[seat]),
        ` ${score}`,
      ),
    );
    refill(
      "decision",
      decisionHeading(title, "The most cities powered wins, and money breaks a tie."),
      html("ol", { class: "places" }, ...places),
      html("div", { class: "actions" }, html("a", { href: "replay" }, "Watch the replay")),
    );
  }
}

/**
 * The cities that a map which scrolls should bring into view: the one last chosen, or at first the
 * cheapest.
 * @param {Decision} decision
 * @param {boolean} isNew
 */
function citiesToShow(decision, isNew) {
  const open = controlsOf(decision).filter(({ city, move }) => city !== undefined && move);
  const chosen = open.filter((control) => control.chosen);
  const shown = chosen.length || !isNew ? chosen.slice(-1) : open.slice(0, 1);
  return shown.map(({ city }) => Number(city));
}

/**
 * Keeps what has been chosen, for a reload.
 * @param {number} number
 * @param {SentMove | undefined} move
 */
function saveChoice(number, move) {
  const saved = move ? [number, JSON.stringify(move)] : [];
  sessionStorage.setItem(location.pathname, JSON.stringify(saved));
}
