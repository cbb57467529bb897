// Draws a person's decision, as `decisions.py` writes it. All prices and legal moves come from there.

"use strict";

/** @typedef {{offer?: {bid: number}, bid?: {amount: number}}} SentMove In the protocol's JSON. */

/**
 * @typedef {object} Control
 * @property {string} key It stays the same while the decision lasts.
 * @property {string} label
 * @property {string} detail
 * @property {SentMove | null} move What a click chooses, if that is legal.
 * @property {boolean | null} chosen
 * @property {number} [plant]
 * @property {string} [work] What the plant burns and powers.
 * @property {number} [city]
 * @property {number | null} [price]
 */

/** @typedef {{label: string, controls: Control[], fuel?: string, detail?: string}} ControlGroup */
/** @typedef {{label: string, move: SentMove}} MoveButton */

/**
 * @typedef {object} Decision
 * @property {number} number Of the move.
 * @property {string} kind
 * @property {string} title
 * @property {string} about
 * @property {ControlGroup[]} groups
 * @property {string} outlook
 * @property {number} money
 * @property {number} gain
 * @property {[least: number, most: number] | null} bids
 * @property {MoveButton | null} confirm
 * @property {MoveButton | null} pass
 * @property {string} [hint]
 * @property {boolean} [advises_pass]
 */

/** @param {Decision | null} decision */
function controlsOf(decision) {
  return decision?.groups.flatMap((group) => group.controls) ?? [];
}

/**
 * Each element that acts has its `data-key`: a control's, or `confirm`, `pass` or `hint`.
 * @param {Story} story
 * @param {Decision} decision
 */
function drawDecision(story, decision) {
  const { title, about, groups, outlook, confirm, pass, hint } = decision;
  /** @type {(key: string, label: string, attributes?: Attributes) => Element} */
  const button = (key, label, attributes) =>
    html("button", { type: "button", "data-key": key, ...attributes }, label);
  refill(
    "decision",
    decisionHeading(`Your turn: ${title}`, about),
    html(
      "div",
      { class: "choice-groups" },
      ...groups.map((group) => controlGroup(story, group)),
      bidField(decision),
    ),
    html(
      "p",
      { class: "outlook", "aria-live": "polite" },
      hint && html("b", { id: "hint" }, `${hint} `),
      html("b", { id: "money" }),
      ` ${outlook}`,
    ),
    html(
      "div",
      { class: "actions" },
      button("confirm", confirm?.label ?? "Choose one first", {
        id: "confirm",
        class: !decision.advises_pass && "primary",
        disabled: !confirm,
      }),
      pass && button("pass", pass.label, { id: "pass", class: decision.advises_pass && "primary" }),
      button("hint", "Ask planner", { title: "What would the bot planner do? (H)" }),
    ),
  );
  showMoney(decision);
}

/**
 * @param {string} title
 * @param {string} about
 */
function decisionHeading(title, about) {
  return html(
    "div",
    { class: "about" },
    html("h2", { id: "asked", tabindex: -1 }, title),
    html("span", { class: "quiet" }, ` ${about}`),
  );
}

/**
 * @param {Story} story
 * @param {ControlGroup} group
 */
function controlGroup(story, { label, controls, fuel, detail }) {
  // A city that is out of reach has its price only on the map.
  const listed = controls.filter(({ city, move }) => city === undefined || move);
  const buttons = listed.map(({ key, label, detail, move, chosen, plant, work }) =>
    html(
      "button",
      {
        type: "button",
        class: plant !== undefined && `plant ${fuelClasses(story, plant)}`,
        "data-key": key,
        "aria-label": fuel && `${key}, ${detail}`,
        "aria-pressed": chosen === null ? undefined : String(chosen),
        "aria-disabled": !move, // unlike a disabled button, it keeps the keyboard's place
      },
      html("span", {}, html("b", {}, label), detail && html("small", {}, ` ${detail}`)),
      work && html("small", {}, work),
    ),
  );
  if (!fuel)
    return html("div", { class: "choices-row" }, label && html("b", {}, label), ...buttons);
  const count = html("span", {}, html("b", { class: "tokens" }, label), html("small", {}, detail));
  return html("div", { class: `stepper ${fuel}` }, buttons[0], count, buttons[1]);
}

/** @param {Decision} decision */
function bidField({ bids, confirm }) {
  if (!bids || !confirm || bids[0] === bids[1]) return null;
  const [min, max] = bids;
  const value = confirm.move.offer?.bid ?? confirm.move.bid?.amount;
  /** @type {(step: number, sign: string, label: string) => Element} */
  const step = (step, sign, label) =>
    html("button", { type: "button", "data-step": step, "aria-label": label }, html("b", {}, sign));
  return html(
    "div",
    { class: "stepper" },
    step(-1, "−", "Bid one less"),
    html(
      "label",
      {},
      html("input", { id: "bid", type: "number", required: true, min, max, value }),
      html("small", {}, `bid ${min} to ${max}`),
    ),
    step(1, "+", "Bid one more"),
  );
}

function bidInput() {
  return /** @type {HTMLInputElement | null} */ (document.getElementById("bid"));
}

/**
 * The chosen move with the bid that is typed, or nothing if that is out of range.
 * @param {Decision} decision
 * @returns {SentMove | undefined}
 */
function chosenMove({ confirm }) {
  const [input, move] = [bidInput(), confirm?.move];
  if (!input || !move) return move;
  if (!input.validity.valid) return undefined;
  const bid = input.valueAsNumber;
  return move.offer ? { offer: { ...move.offer, bid } } : { bid: { amount: bid } };
}

/**
 * Shows the money that the chosen move would leave.
 * @param {Decision} decision
 */
function showMoney(decision) {
  const { money, gain, bids, confirm } = decision;
  const move = chosenMove(decision);
  const bid = move?.offer?.bid ?? move?.bid?.amount;
  let words = `You have ${money} Elektro.`;
  if (bid !== undefined) words = `If you win at ${bid}, you have ${money - bid} Elektro left.`;
  else if (bids) words = `Bid a whole number from ${bids[0]} to ${bids[1]}.`;
  else if (gain < 0) words = `It costs ${-gain}, and leaves you ${money + gain} Elektro.`;
  else if (gain > 0) words = `You earn ${gain}, and then have ${money + gain} Elektro.`;
  refill("money", words);
  byId("confirm").toggleAttribute("disabled", !move);
  if (confirm && bid !== undefined) refill("confirm", confirm.label.replace(/\d+$/, String(bid)));
}

/**
 * Lets the map's cities and the market's plants be clicked like their controls, and prices them.
 * @param {Decision | null} decision
 */
function markBoard(decision) {
  const controls = controlsOf(decision);
  /** @type {(element: Element, control: Control | undefined) => void} */
  const mark = (element, control) => {
    element.removeAttribute("data-key");
    if (control?.move) element.setAttribute("data-key", control.key);
    element.classList.toggle("chosen", Boolean(control?.chosen));
  };
  document.querySelectorAll("#map .city").forEach((plate, city) => {
    const control = controls.find((found) => found.city === city);
    mark(plate, control);
    plate.querySelector(".price")?.remove();
    if (typeof control?.price === "number") plate.append(priceTag(plate, control.price));
  });
  for (const card of document.querySelectorAll("#market .plant")) {
    const plant = Number(card.querySelector("b")?.textContent);
    mark(
      card,
      controls.find((found) => found.plant === plant),
    );
  }
}

/**
 * @param {Element} plate
 * @param {number} price
 */
function priceTag(plate, price) {
  const x = Number(plate.querySelector("rect")?.getAttribute("width")) / 2 - 2;
  const y = CITY_HEIGHT / 2 - 3;
  return svg(
    "g",
    { class: "price" },
    rectangle({ x, y, w: 10 + 7 * String(price).length, h: COST_HEIGHT }, 3),
    svg("text", { x, y: y + 4.2 }, price),
  );
}
