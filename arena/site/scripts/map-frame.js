// Fits the map above the control bar, and keeps a move's cities in view. The page never scrolls.

"use strict";

const LEAST_FRAME_HEIGHT = 160;
const CITY_MARGIN = 12;

/** How far a long caption has raised the top of the control bar. */
function barGrowth() {
  if (document.getElementById("decision")) return 0; // a seat's bar has a fixed height
  const now = byId("now");
  return Math.max(0, now.offsetHeight - Number.parseFloat(getComputedStyle(now).minHeight));
}

/**
 * How much of the first screen's height is not the map's.
 * @param {HTMLElement} frame
 */
function heightTaken(frame) {
  byId("zoom").hidden = false; // it makes the heading taller
  const { top, left } = frame.getBoundingClientRect();
  const fuel = byId("fuel-market").getBoundingClientRect();
  // With the panels beside the map, the legend and the fuel market belong on that screen too.
  const beside = byId("side").getBoundingClientRect().left > left;
  const legend = byId("legend").getBoundingClientRect();
  const below = beside ? fuel.bottom - legend.top + 6 : 0;
  return top + scrollY + below + byId("transport").offsetHeight - barGrowth() + 4;
}

/**
 * Where the whole map would be too small to read, it scrolls, and a button shows all of it.
 * Returns the function that brings cities into view, drawing back if they are far apart.
 * @param {HTMLElement} frame
 * @param {SVGElement} drawing
 * @param {number} width
 * @param {number} height
 * @param {number} taken
 * @returns {(cities: Box[]) => void}
 */
function frameMap(frame, drawing, width, height, taken) {
  const button = byId("zoom");
  const room = Math.max(LEAST_FRAME_HEIGHT, innerHeight - taken);
  const wholeScale = Math.min(1, frame.offsetWidth / width, (room - 1) / height);
  const fits = wholeScale >= LEAST_SCALE;
  let whole = fits;
  /** @type {Box[]} */
  let followed = [];

  /** @param {Box[]} cities */
  const follow = (cities) => {
    followed = cities;
    let scale = whole ? wholeScale : LEAST_SCALE;
    drawing.style.width = `${Math.floor(width * scale)}px`;
    drawing.style.marginBottom = "";
    // A map that scrolls keeps its frame's height at any scale, so that the page stays still.
    frame.style.height = whole ? "" : `${Math.min(room, Math.ceil(height * scale))}px`;
    if (!cities.length) return;

    const covered = Math.max(0, frame.offsetHeight + barGrowth() - room);
    const [across, down] = [frame.clientWidth, Math.max(frame.clientHeight - covered, 60)];
    const xs = cities.flatMap(({ x, w }) => [x - w / 2 - CITY_MARGIN, x + w / 2 + CITY_MARGIN]);
    const ys = cities.flatMap(({ y, h }) => [y - h / 2 - CITY_MARGIN, y + h / 2 + CITY_MARGIN]);
    frame.style.height = `${frame.offsetHeight}px`;
    scale = Math.min(scale, across / spanOf(xs), down / spanOf(ys));
    drawing.style.width = `${Math.floor(width * scale)}px`;
    drawing.style.marginBottom = `${covered}px`;
    frame.scrollLeft = scrollToShow(xs, scale, frame.scrollLeft, across);
    frame.scrollTop = scrollToShow(ys, scale, frame.scrollTop, down);
  };
  const apply = () => {
    const cities = followed;
    button.textContent = whole ? "Zoom in" : "Whole map";
    follow([]);
    frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
    frame.scrollTop = (frame.scrollHeight - frame.clientHeight) / 2;
    follow(cities);
  };
  button.hidden = fits;
  button.onclick = () => {
    whole = !whole;
    apply();
  };
  apply();
  return follow;
}

/**
 * Along one axis: the present scroll if it shows all the points, or else one that centres them.
 * @param {number[]} points
 * @param {number} scale
 * @param {number} scroll
 * @param {number} length Of the view.
 */
function scrollToShow(points, scale, scroll, length) {
  const [low, high] = [Math.min(...points) * scale, Math.max(...points) * scale];
  return low >= scroll && high <= scroll + length ? scroll : (low + high - length) / 2;
}
