// Each owner has a shape as well as a colour, so that nothing depends on telling colours apart.

"use strict";

const TRUST_LOOK = 6;
const SHAPES = [
  "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z",
  "M-5.5-5.5h11v11h-11z",
  "M0-6.5L7 5.5H-7z",
  "M0-7L7 0 0 7-7 0z",
  "M0 6.5L7-5.5H-7z",
  "M-2.5-6.5h5v4h4v5h-4v4h-5v-4h-4v-5h4z",
  "M0-6.5L6-1V6H2V2H-2V6H-6V-1z",
];

/**
 * @param {number} look A seat, or `TRUST_LOOK`.
 * @param {Attributes} attributes
 */
function house(look, attributes = {}) {
  return svg("path", { d: SHAPES[look], class: `house look${look}`, ...attributes });
}

/**
 * A house to put in a line of text.
 * @param {number} look
 */
function emblem(look) {
  return svg("svg", { class: "emblem", viewBox: "-8 -8 16 16", "aria-hidden": true }, house(look));
}
