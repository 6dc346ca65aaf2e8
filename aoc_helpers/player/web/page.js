// In a page, a native range input picks the frame. There is no Python, unless `ask` reaches one.
import { unpack } from "./canvas.js";
import { bytes, make } from "./dom.js";
import { mount } from "./mount.js";

const noPython = async () => ({ error: "This page has no Python, so it holds the insides of only some frames." });

// `opening` is a message, if the element's data-packed does not hold it. mount.js explains the rest.
// Returns a way to close it.
export async function mountInPage(el, { opening, ask = noPython, typed, linkTo } = {}) {
  const range = make("input", "aoc-slider", { type: "range", min: 0, ariaLabel: "Frame" });
  const message = opening ?? (await unpack(bytes(el.dataset.packed)));
  el.append(range);
  return mount(el, message, {
    ask,
    typed,
    linkTo,
    slider: {
      resume() {},
      watch: (moved) => range.addEventListener("input", () => moved(+range.value)),
      set: (frame, last) => Object.assign(range, { max: last, value: frame }),
    },
  });
}
