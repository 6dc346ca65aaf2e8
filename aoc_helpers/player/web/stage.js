// The words, the pictures and the code of one film.
import { roomForLabels, view } from "./canvas.js";
import { clamp, make, menu, say } from "./dom.js";
import { CAPTION, DETAIL, FOCUS, FOCUS_END, LINE, SPOKEN } from "./film.js";

const LARGEST_CELL = 2.9, SMALLEST_CELL = 1.3, SMALLEST_TO_TAP = 1.8, GAP = 1.2, NARROWEST_CODE = 18; // In ems.
const LENS = { columns: 16, rows: 11 };

// A large map, and a magnifier that follows the focus, and draws back until that fits.
function magnified(film, map, onclick) {
  const usual = { columns: Math.min(LENS.columns, map.columns), rows: Math.min(LENS.rows, map.rows) };
  const scale = 0.6 * Math.min((2 * LENS.columns) / map.columns, (2 * LENS.rows) / map.rows);
  const options = { onclick, pointable: film.origin };
  const whole = view(film, map, { scale, ...options }), lens = view(film, usual, { scale: 0.6, ...options });
  const isPaired = film.panels.filter(({ role }) => role === "map").length > 1;
  if (isPaired) lens.element.style.order = 1; // The magnified views go side by side too.
  const place = (cell) => ({ x: cell % map.columns, y: Math.floor(cell / map.columns) });
  return {
    views: [whole, lens],
    paint() {
      const from = place(film.text(FOCUS)), to = place(Math.max(film.text(FOCUS), film.text(FOCUS_END)));
      const zoom = Math.max(1, (to.x - from.x + 3) / usual.columns, (to.y - from.y + 3) / usual.rows);
      const columns = Math.min(map.columns, Math.round(zoom * usual.columns));
      const rows = Math.min(map.rows, Math.round(zoom * usual.rows));
      const left = clamp(Math.ceil((from.x + to.x - columns) / 2), 0, map.columns - columns);
      const top = clamp(Math.ceil((from.y + to.y - rows) / 2), 0, map.rows - rows);
      whole.paint(map);
      whole.outline(left, top, columns, rows);
      lens.zoom({ columns, rows });
      lens.paint(map, left, top, isPaired ? `${film.text(map.at)}, magnified` : "Magnified");
    },
  };
}

// One card of many, and an overview to pick it from.
function deck(film, overview, onclick) {
  const cards = film.panels.filter((panel) => panel.role === "card");
  const card = view(film, cards[0], { smallest: roomForLabels(film, cards[0], cards.at(-1)), onclick });
  const all = view(film, overview, {
    scale: 0.9,
    smallest: roomForLabels(film, overview),
    onclick(_, cell) {
      if (cell < cards.length) pick.value = cell;
      paint();
    },
  });
  const names = cards.map(({ at }, n) => [film.text(at).split(":")[0], n]);
  const pick = menu("Show in full", [["Automatic", -1], ...names], paint);
  card.element.append(pick);
  all.element.style.order = 1; // It is the tallest, so it goes last.
  function paint() {
    const n = pick.value < 0 ? film.text(FOCUS) : +pick.value;
    card.paint(cards[n]);
    all.paint(overview);
    all.outline(n % overview.columns, Math.floor(n / overview.columns), 1, 1);
  }
  return { views: [card, all], paint, unpick: () => { pick.value = -1; } };
}

function plain(film, panel, onclick) {
  const only = view(film, panel, { smallest: roomForLabels(film, panel), onclick });
  return { views: [only], paint: () => only.paint(panel) };
}

// A simulation's grid, small enough to be seen whole beside any other.
function grid(film, panel) {
  const across = panel.columns * film.panels.filter(({ role }) => role === "grid").length;
  const only = view(film, panel, { scale: Math.min(1, 12 / panel.rows, 20 / across), pointable: true });
  return { views: [only], paint: () => only.paint(panel) };
}

function listing(film) {
  const lines = film.code.map((text) => {
    const line = make("div", "", {}, text || " ");
    line.style.setProperty("--indent", `${text.search(/\S|$/) + 2}ch`); // A wrapped line keeps it.
    return line;
  });
  const element = make("div", "aoc-code", { hidden: !lines.length, tabIndex: 0 }, ...lines);
  let lit;
  function paint() {
    lit?.classList.remove("aoc-lit");
    lit = lines[film.text(LINE)];
    if (!lit) return;
    lit.classList.add("aoc-lit");
    const spare = Math.min(50, (element.clientHeight - lit.offsetHeight) / 2);
    const lowest = lit.offsetTop + lit.offsetHeight + spare - element.clientHeight;
    element.scrollTop = clamp(element.scrollTop, lowest, lit.offsetTop - spare);
  }
  return { element, paint };
}

// `side` is a playground's controls, and `onclick` what it does with a click on a cell.
export function stage(film, { side = "", onclick } = {}) {
  film.seek(0);
  const kinds = { map: magnified, overview: deck, grid, plain };
  const parts = film.panels.filter(({ role }) => role !== "card").map((p) => kinds[p.role](film, p, onclick));
  const views = parts.flatMap((part) => part.views), code = listing(film);
  const pictures = make("div", "aoc-pictures", {}, ...views.map((each) => each.element));
  const caption = make("p", "aoc-caption"), detail = make("p", "aoc-detail"), note = make("p", "aoc-note");
  const spoken = make("p", "aoc-spoken"), words = make("div", "aoc-words", {}, note, caption, detail, spoken);
  const row = make("div", "aoc-stage", {}, pictures, side, code.element);
  const element = make("div", "", {}, ...film.notes.map((text) => make("p", "aoc-detail", {}, text)), words, row);
  element.dataset.layout = film.last || side ? film.layout : "words first";
  function show(frame) {
    film.seek(frame);
    say(caption, film.text(CAPTION));
    say(detail, film.text(DETAIL));
    say(spoken, film.text(SPOKEN));
    for (const part of [...parts, code]) part.paint();
  }
  // Room for the longest words, so that the pictures stay put.
  function fitWords() {
    const longest = (slot) => film.wordsIn(slot).reduce((a, b) => (b.length > a.length ? b : a));
    say(caption, longest(CAPTION));
    say(detail, longest(DETAIL));
    words.style.minHeight = "";
    words.style.minHeight = `${words.offsetHeight}px`;
  }
  return {
    element, film, words, note, show,
    // Let the film choose the card again, after the reader has picked one.
    unpick() {
      for (const part of parts) part.unpick?.();
    },
    // The largest cells with which the pictures, and the lit line, end above `bottom`.
    fit(frame, bottom) {
      const em = Number.parseFloat(getComputedStyle(element).fontSize) || 14; // None until it is in the page.
      const resize = (cell) => { for (const each of views) each.resize(cell, pictures.clientWidth || 600); };
      fitWords();
      Object.assign(pictures.style, { maxWidth: "", minWidth: "" });
      code.element.style.flexBasis = "";
      resize(LARGEST_CELL * em);
      show(frame); // The titles take room too.
      const height = Math.max(12 * em, bottom - row.getBoundingClientRect().top);
      row.style.setProperty("--height", `${height}px`);
      const beside = film.layout === "code beside", stacked = code.element.offsetTop > pictures.offsetTop;
      const limit = beside && stacked ? height - code.element.offsetHeight : height;
      const smallest = em * (row.clientWidth < 40 * em ? SMALLEST_TO_TAP : SMALLEST_CELL);
      let cell = LARGEST_CELL * em;
      while (cell >= smallest && pictures.offsetHeight > limit) resize(--cell);
      if (beside && !stacked && pictures.offsetHeight > limit) { // Labels keep the cells from shrinking, so the code gives way.
        const oneRow = views.reduce((sum, each) => sum + each.element.offsetWidth + GAP * em, 0);
        if (oneRow + NARROWEST_CODE * em < row.clientWidth) {
          pictures.style.minWidth = `${oneRow - GAP * em + 1}px`;
          code.element.style.flexBasis = "0";
        }
      }
      const tall = pictures.offsetHeight;
      resize(0.78 * cell); // Cells a little smaller are worth it if they save a whole row of panels.
      if (0.78 * cell < smallest || pictures.offsetHeight > 0.62 * tall) resize(cell);
      const used = Math.max(...views.map(({ element: e }) => e.offsetLeft + e.offsetWidth));
      if (side && used) pictures.style.maxWidth = `${used + 2}px`; // Controls belong beside their map.
      show(frame);
    },
  };
}
