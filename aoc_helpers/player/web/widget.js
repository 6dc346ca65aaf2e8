// In a notebook, the kernel answers and an ipywidgets slider picks the frame.
import { unpack } from "./canvas.js";
import { make, say } from "./dom.js";
import { mount, storage } from "./mount.js";

const PATIENCE = 1500; // Milliseconds for the kernel's receipt.
const SILENT = "Python is not answering. Unless a cell is still running, choose Run ▸ Run All Cells.";

// What the reader has typed or played. Python keeps it in a file. The browser has a copy, for while
// Python is busy or gone, and earlier releases left theirs there. The newer of the two counts.
function typedInBoth(model) {
  const stored = storage(model.get("key")), warning = make("p", "aoc-unsaved", { role: "alert" });
  let worry;
  function send(value) {
    model.set("typed", value);
    try {
      model.save_changes();
    } catch {} // With no kernel, the browser's copy is enough.
  }
  const inBrowser = stored.get();
  if (inBrowser && (inBrowser.time ?? 0) > (model.get("typed").time ?? -1)) send(inBrowser);
  return {
    warning,
    get: () => model.get("typed"),
    set(value) {
      const dated = { ...value, time: Date.now() };
      clearTimeout(worry);
      if (!stored.set(dated)) worry = setTimeout(() => say(warning, stored.warning.textContent), PATIENCE);
      send(dated);
    },
    heard({ saved, why }) {
      if (saved) clearTimeout(worry);
      say(warning, saved ? "" : `This is not saved beside the notebook. ${why}`);
    },
  };
}

function kernelHost(model) {
  const waiting = new Map(), typed = typedInBoth(model), line = model.get("layout"); // jupyter.py says why.
  async function hear(message, [packed]) {
    if ("saved" in message) return typed.heard(message);
    const { id, progress } = message, request = waiting.get(id);
    if (!request) return;
    clearTimeout(request.timer);
    if (progress) return request.tell(progress);
    if (!packed) return request.heard();
    waiting.delete(id);
    request.resolve(await unpack(packed));
  }
  line.on("msg:custom", hear);
  return {
    close: () => line.off("msg:custom", hear),
    inNotebook: true,
    ask: (request, tell, signal) => new Promise((resolve) => {
      const id = Math.random(), entry = { resolve, tell, heard() {} };
      try {
        model.send({ id, ...request });
      } catch {
        return resolve({ error: SILENT }); // The kernel was restarted.
      }
      entry.timer = setTimeout(() => {
        tell(SILENT);
        entry.heard = () => tell("Working…");
      }, PATIENCE);
      waiting.set(id, entry);
      signal?.addEventListener("abort", () => {
        clearTimeout(entry.timer);
        resolve({ error: "Stopped." });
        if (waiting.delete(id)) model.send({ id, stop: true });
      });
    }),
    typed,
    slider: {
      resume: (last) => (model.get("last") === last ? model.get("frame") : undefined),
      watch: (moved) => model.on("change:frame", () => moved(model.get("frame"))),
      set(frame, last) {
        if (frame === model.get("frame") && last === model.get("last")) return;
        model.set("last", Math.max(last, model.get("last"))); // Or the slider would clamp the frame.
        model.set("frame", frame);
        model.set("last", last);
        model.save_changes();
      },
    },
  };
}

export default {
  // Also for a widget that is never scrolled to, and so never rendered.
  initialize({ model }) {
    typedInBoth(model);
  },
  async render({ model, el }) {
    const kept = model.get("kept")?.byteLength ? await unpack(model.get("kept")) : undefined;
    el.classList.add("aoc-parts");
    return mount(el, await unpack(model.get("opening")), { ...kernelHost(model), kept });
  },
};
