// In a notebook, the kernel answers and an ipywidgets slider picks the frame.
import { unpack } from "./canvas.js";
import { mount, storage } from "./mount.js";

const PATIENCE = 1500; // Milliseconds for the kernel's receipt.
const SILENT = "Python is not answering. Unless a cell is still running, choose Run ▸ Run All Cells.";

// What the reader has typed or played. The browser's copy outlives Run All, and the notebook's
// outlives the browser, so whichever is newer is handed to the other.
function typedInBoth(model) {
  const stored = storage(model.get("key"));
  function set(value) {
    stored.set(value);
    model.set("typed", value);
    try {
      model.save_changes();
    } catch {} // With no kernel, the browser's copy is enough.
  }
  const inBrowser = stored.get(), inNotebook = model.get("typed");
  if (inBrowser && (inBrowser.time ?? 0) >= (inNotebook.time ?? 0)) set(inBrowser);
  else if (Object.keys(inNotebook).length) stored.set(inNotebook);
  return { get: () => model.get("typed"), set: (value) => set({ ...value, time: Date.now() }) };
}

function kernelHost(model) {
  const waiting = new Map();
  model.on("msg:custom", async ({ id, progress }, [packed]) => {
    const request = waiting.get(id);
    if (!request) return;
    clearTimeout(request.timer);
    if (progress) return request.tell(progress);
    if (!packed) return request.heard();
    waiting.delete(id);
    request.resolve(await unpack(packed));
  });
  return {
    opensPaths: true,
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
    typed: typedInBoth(model),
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
