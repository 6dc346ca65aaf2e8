// Places the tiles that matplotlib drew.
import { bytes, make, say } from "./dom.js";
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

function spritePixels(tiles, sprite, size) {
  const pen = make("canvas", "", { width: size, height: size }).getContext("2d", IN_MEMORY);
  const bar = sprite.indexOf("|"), label = sprite.slice(bar + 1);
  Object.assign(pen, { imageSmoothingQuality: "high", fillStyle: "#fff", textAlign: "center" });
  pen.fillRect(0, 0, size, size);
  for (const name of sprite.slice(0, bar).split(" ").filter(Boolean)) pen.drawImage(tiles.get(name), 0, 0, size, size);
  const points = size * Math.min(0.44, 1.2 / (label.length || 1));
  Object.assign(pen, { fillStyle: "#1c2128", font: `500 ${points}px system-ui, sans-serif` });
  pen.fillText(label, size / 2, size / 2 + 0.36 * points);
  return pen.getImageData(0, 0, size, size);
}

// A canvas that shows a window of some panel, and repaints only the cells that changed.
// `scale` is the size of its cells beside other views'. A click gives the panel and its cell.
export function view(film, { columns, rows }, scale, onclick) {
  const canvas = make("canvas", "", { role: "img" }), title = make("figcaption", "");
  const ring = make("div", "aoc-ring", { hidden: true });
  const element = make("figure", "", {}, title, make("div", "aoc-paper", {}, canvas, ring));
  const pen = canvas.getContext("2d", IN_MEMORY), drawn = new Int32Array(columns * rows);
  let size, ready, shown;
  const cellAt = (x, y) => (shown.top + y) * shown.panel.columns + shown.left + x;
  if (onclick) {
    canvas.style.cursor = "pointer";
    canvas.onclick = ({ offsetX, offsetY }) => {
      const [x, y] = [offsetX, offsetY].map((at) => Math.floor((at * columns) / canvas.clientWidth));
      if (x < columns && y < rows) onclick(shown.panel, cellAt(x, y));
    };
  }
  return {
    element,
    resize(cell, widest) {
      const wanted = Math.max(1, Math.floor(Math.min(cell * scale, widest / columns) * devicePixelRatio));
      if (wanted === size) return;
      size = wanted;
      Object.assign(canvas, { width: size * columns, height: size * rows });
      element.style.setProperty("--width", `${canvas.width / devicePixelRatio}px`);
      drawn.fill(-1);
      ready = [];
    },
    paint(panel, left = 0, top = 0, name = film.text(panel.at)) {
      shown = { panel, left, top };
      say(title, name);
      canvas.ariaLabel = `${name}. ${film.text(CAPTION)}`;
      for (let y = 0, n = 0; y < rows; y++) {
        for (let x = 0; x < columns; x++, n++) {
          const word = film.now[panel.at + 1 + cellAt(x, y)];
          if (drawn[n] === word) continue;
          ready[word] ??= spritePixels(tilesets.get(film.tiles), film.words[word], size);
          pen.putImageData(ready[word], x * size, y * size);
          drawn[n] = word;
        }
      }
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
