// Places the tiles that matplotlib drew.
import { bytes, clamp, make, say } from "./dom.js";
import { CAPTION } from "./film.js";

const IN_MEMORY = { willReadFrequently: true }; // Thousands of tiny copies are quicker off the GPU.
const tilesets = new Map();

// A message from packing.py, with its tiles made ready.
export async function unpack(packed) {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const message = await new Response(stream).json();
  for (const [name, { names, png }] of Object.entries(message.atlases)) {
    if (tilesets.has(name)) continue;
    const sheet = await createImageBitmap(new Blob([bytes(png)])), side = sheet.height;
    const tiles = await Promise.all(names.map((_, n) => createImageBitmap(sheet, n * side, 0, side, side)));
    tilesets.set(name, new Map(names.map((tile, n) => [tile, tiles[n]])));
  }
  return message;
}

const LEGIBLE = 11, SMALLEST = 6; // Sizes of text, in CSS pixels. Below the second, a label is left out.
const font = (size) => `500 ${size}px system-ui, sans-serif`;
const labelOf = (sprite) => sprite.slice(sprite.indexOf("|") + 1);
export const tilesOf = (sprite) => sprite.slice(0, sprite.indexOf("|")).split(" ").filter(Boolean);

// The smallest cell in which a label is legible.
const ruler = Object.assign(make("canvas", "").getContext("2d"), { font: font(LEGIBLE) });
const roomFor = (label) => (label ? Math.ceil(Math.max(2 * LEGIBLE, ruler.measureText(label.trim()).width + 2)) : 0);

// The same for every label that a run of panels ever shows.
export function roomForLabels(film, first, last = first) {
  const sprites = film.wordsIn(first.at + 1, last.at + last.columns * last.rows).filter((word) => word.includes("|"));
  return sprites.reduce((room, sprite) => Math.max(room, roomFor(labelOf(sprite))), 0);
}

function spritePixels(tiles, sprite, size) {
  const pen = make("canvas", "", { width: size, height: size }).getContext("2d", IN_MEMORY);
  const names = tilesOf(sprite), [paper, ink] = names[0]?.includes("/") ? names.shift().split("/") : ["#fff", "#1c2128"];
  Object.assign(pen, { imageSmoothingQuality: "high", fillStyle: paper, textAlign: "center" });
  pen.fillRect(0, 0, size, size);
  for (const name of names) pen.drawImage(tiles.get(name), 0, 0, size, size);
  const label = labelOf(sprite), usual = size * Math.min(0.44, 1.2 / label.length);
  const points = label ? Math.max(usual, LEGIBLE * Math.min(devicePixelRatio, size / roomFor(label))) : 0;
  if (Math.min(points, size / 2.2) >= SMALLEST * devicePixelRatio) {
    Object.assign(pen, { fillStyle: ink, font: font(points) });
    pen.fillText(label.trim(), size / 2, size / 2 + 0.36 * points);
  }
  return pen.getImageData(0, 0, size, size);
}

// A canvas that shows a window of some panel, and repaints only the cells that changed.
// `scale` is the size of its cells beside other views', and `smallest` their least size in pixels.
// A click gives the panel and its cell. If it is `pointable`, pointing tells a cell's place and label.
export function view(film, { columns, rows }, { scale = 1, smallest = 0, onclick, pointable }) {
  const canvas = make("canvas", "", { role: "img" }), title = make("figcaption", "");
  const ring = make("div", "aoc-ring", { hidden: true }), tip = make("div", "aoc-tip", { hidden: true });
  const element = make("figure", "", {}, title, make("div", "aoc-paper", {}, canvas, ring, tip));
  const pen = canvas.getContext("2d", IN_MEMORY);
  let size, drawn, ready, shown, width, pointer;
  const cellAt = (x, y) => (shown.top + y) * shown.panel.columns + shown.left + x;
  const cellUnder = ({ offsetX, offsetY }) => cellAt(
    clamp(Math.floor((offsetX * columns) / canvas.clientWidth), 0, columns - 1),
    clamp(Math.floor((offsetY * rows) / canvas.clientHeight), 0, rows - 1));
  if (onclick) {
    canvas.style.cursor = "pointer";
    canvas.onclick = (event) => onclick(shown.panel, cellUnder(event));
  }
  if (pointable) {
    canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) => point({ offsetX, offsetY });
    canvas.onmouseleave = () => point();
  }
  function point(at) {
    [pointer, tip.hidden] = [at, !at];
    if (!at) return;
    const { panel } = shown, cell = cellUnder(at), [top, left, complex] = film.origin;
    const row = top + Math.floor(cell / panel.columns), column = left + (cell % panel.columns);
    const place = complex ? `${column}${row < 0 ? "" : "+"}${row}j` : `row ${row}, column ${column}`;
    say(tip, `${place}: ${labelOf(film.text(panel.at + 1 + cell)) || "nothing"}`);
    Object.assign(tip.style, { left: `${Math.max(0, at.offsetX - tip.offsetWidth)}px`, top: `${at.offsetY}px` });
  }
  function blank() {
    size = Math.ceil(width / columns);
    Object.assign(canvas, { width: size * columns, height: size * rows });
    [drawn, ready] = [new Int32Array(columns * rows).fill(-1), []];
  }
  const usual = { columns, rows };
  return {
    element,
    resize(cell, widest) {
      const wanted = Math.min(Math.max(cell * scale, smallest), widest / usual.columns);
      const pixels = Math.max(1, Math.floor(wanted * devicePixelRatio)) * usual.columns;
      if (pixels === width) return;
      width = pixels;
      element.style.setProperty("--width", `${width / devicePixelRatio}px`);
      canvas.style.aspectRatio = `${usual.columns} / ${usual.rows}`;
      blank();
    },
    // Show more cells, or fewer, in the same room.
    zoom(window) {
      if (window.columns === columns && window.rows === rows) return;
      ({ columns, rows } = window);
      blank();
    },
    paint(panel, left = 0, top = 0, name = film.text(panel.at)) {
      shown = { panel, left, top };
      say(title, name);
      canvas.ariaLabel = [name, film.text(CAPTION)].filter(Boolean).join(". ");
      for (let y = 0, n = 0; y < rows; y++) {
        for (let x = 0; x < columns; x++, n++) {
          const word = film.now[panel.at + 1 + cellAt(x, y)];
          if (drawn[n] === word) continue;
          ready[word] ??= spritePixels(tilesets.get(film.tiles), film.words[word], size);
          pen.putImageData(ready[word], x * size, y * size);
          drawn[n] = word;
        }
      }
      point(pointer);
    },
    outline(x, y, width, height) {
      const share = (part, whole) => `${(100 * part) / whole}%`;
      ring.hidden = false;
      Object.assign(ring.style, {
        left: share(x, columns), top: share(y, rows),
        width: share(width, columns), height: share(height, rows),
      });
    },
  };
}
