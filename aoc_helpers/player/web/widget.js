// In a notebook, the kernel answers and an ipywidgets slider picks the frame.
import { unpack } from "./canvas.js";
import { mount, storage } from "./mount.js";

const PATIENCE = 1500; // Milliseconds for the kernel's receipt.
const SILENT = "Python is not answering. Unless a cell is still running, choose Run ▸ Run All Cells.";

function kernelHost(model) {
  const waiting = new Map(), stored = storage(model.get("key"));
  model.on("msg:custom", async ({ id }, [packed]) => {
    const request = waiting.get(id);
    if (!request) return;
    clearTimeout(request.timer);
    if (!packed) return request.heard();
    waiting.delete(id);
    request.resolve(await unpack(packed));
  });
  return {
    opensPaths: true,
    ask: (request, tell) => new Promise((resolve) => {
      const id = Math.random(), entry = { resolve, heard() {} };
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
    }),
    typed: {
      get: () => stored.get() ?? model.get("typed"),
      set(value) {
        stored.set(value);
        model.set("typed", value);
        model.save_changes();
      },
    },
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
  // Hands a saved form's text on to the form that Run All will make, in a browser that is new to it.
  initialize({ model }) {
    const stored = storage(model.get("key")), typed = model.get("typed");
    if ("text" in typed && !stored.get()) stored.set(typed);
  },
  async render({ model, el }) {
    const kept = model.get("kept")?.byteLength ? await unpack(model.get("kept")) : undefined;
    el.classList.add("aoc-parts");
    return mount(el, await unpack(model.get("opening")), { ...kernelHost(model), kept });
  },
};
