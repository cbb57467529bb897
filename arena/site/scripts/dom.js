// Builds the page's elements. Text only ever becomes a text node, so none of it can be markup.

"use strict";

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes False and undefined leave one out.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/**
 * @param {string} id
 * @param {Child[]} children
 */
function refill(id, ...children) {
  byId(id).replaceChildren();
  filled(byId(id), {}, children);
}

/**
 * Draws now, and again whenever the element's width changes, or the window's height does by more
 * than a phone's address bar.
 * @param {Element} element
 * @param {() => void} draw
 */
function drawToFit(element, draw) {
  let width = element.clientWidth;
  let height = innerHeight;
  let timer = 0;
  draw();
  addEventListener("resize", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (element.clientWidth === width && Math.abs(innerHeight - height) < 120) return;
      [width, height] = [element.clientWidth, innerHeight];
      draw();
    }, 150);
  });
}

/**
 * @param {number} count
 * @param {string} one
 */
function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
