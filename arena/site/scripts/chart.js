// A line chart by round.

"use strict";

/** @typedef {{name: string, look: number, values: (number | null)[]}} Series From round 1. */

/**
 * @param {string} title
 * @param {Series[]} series
 * @param {number} width
 * @param {number} height
 * @param {(round: number) => void} [choose] Called when the reader picks a round.
 * @returns {{drawing: SVGElement, point: (round: number) => void}} `point` marks a round.
 */
function lineChart(title, series, width, height, choose) {
  const rounds = Math.max(...series.map(({ values }) => values.length));
  const most = Math.max(1, ...series.flatMap(({ values }) => values.map((value) => value ?? 0)));
  const [left, right, top, bottom] = [34, width - 12, 10, height - 22];
  const rise = roundStep((most * 28) / (bottom - top) / 1.2);
  const ceiling = Math.ceil(most / rise) * rise;
  const pitch = (right - left - 8) / Math.max(1, rounds - 1);
  const x = (/** @type {number} */ round) => left + 8 + (round - 1) * pitch;
  const y = (/** @type {number} */ value) => bottom - (value / ceiling) * (bottom - top);

  const cursor = svg("rect", { class: "cursor", y: 2, height: bottom + 4, rx: 4 });
  const drawing = svg("svg", { class: "chart", width, height, role: "img", "aria-label": title });
  drawing.append(cursor);
  for (let value = 0; value <= ceiling; value += rise) {
    drawing.append(
      svg("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      svg("text", { x: left - 5, y: y(value) + 4, "text-anchor": "end" }, value),
    );
  }
  const every = roundStep(22 / pitch);
  for (let round = every; round <= rounds; round += every) {
    drawing.append(svg("text", { x: x(round), y: height - 4, "text-anchor": "middle" }, round));
  }
  const sparse = roundStep(12 / pitch);
  for (const { name, look, values } of series) {
    const known = values.flatMap((value, at) => (value === null ? [] : [[at + 1, value]]));
    const points = known.map(([round, value]) => `${x(round)},${y(value)}`).join(" ");
    drawing.append(svg("polyline", { class: `look${look}`, points }));
    for (const [round, value] of known.filter(([round]) => (rounds - round) % sparse === 0)) {
      const mark = house(look, { transform: `translate(${x(round)} ${y(value)}) scale(0.62)` });
      mark.append(svg("title", {}, `${name}, round ${round}: ${value}`));
      drawing.append(mark);
    }
  }
  if (choose) {
    drawing.classList.add("pickable");
    drawing.addEventListener("click", (event) => {
      const across = event.clientX - drawing.getBoundingClientRect().left;
      choose(clamp(Math.round((across - x(1)) / pitch) + 1, 1, rounds));
    });
  }
  return { drawing, point: (round) => filled(cursor, { x: x(round) - 8, width: 16 }, []) };
}

/**
 * The first of 1, 2, 5, 10, 20 and so on that is at least this.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {Pick<Series, "name" | "look">[]} series */
function chartKey(series) {
  const entries = series.map(({ name, look }) =>
    html("span", { class: "who" }, emblem(look), html("span", { class: "name" }, name)),
  );
  return html("p", { class: "chart-key" }, ...entries);
}

/**
 * A bot's cities by round, beside its rivals'.
 * @param {HTMLElement} frame
 */
function showGrowth(frame) {
  /** @type {[round: number, games: number, own: number, rivals: number | null][]} */
  const rounds = JSON.parse(frame.dataset.rounds ?? "[]");
  const series = [
    { name: "Rivals", look: 1, values: rounds.map((row) => row[3]) },
    { name: "This bot", look: 0, values: rounds.map((row) => row[2]) },
  ];
  drawToFit(frame, () => {
    const { drawing } = lineChart("Cities by round", series, frame.clientWidth, 260);
    frame.replaceChildren(chartKey([...series].reverse()), drawing);
  });
}
