// One kind of event: where it happens, and a way to the one before and the one after.
import { make, pretty, symbolButton } from "./dom.js";

export function lane(name, frames, last, jump) {
  let frame;
  const back = symbolButton("‹", `Previous ${name}`, () => jump(frames.findLast((n) => n < frame) ?? frame));
  const next = symbolButton("›", `Next ${name}`, () => jump(frames.find((n) => n > frame) ?? frame));
  const marks = make("canvas", "", { height: 1 }), cursor = make("i", "");
  const track = make("div", "aoc-track", { title: `Click for the nearest ${name}` }, marks, cursor);
  track.onclick = ({ clientX }) => {
    const aim = (last * (clientX - track.getBoundingClientRect().left)) / track.clientWidth;
    if (frames.length) jump(frames.reduce((a, b) => (Math.abs(b - aim) < Math.abs(a - aim) ? b : a)));
  };
  const label = make("span", "", {}, `${name} `, make("small", "", {}, `×${pretty(frames.length)}`));
  return {
    element: make("div", "aoc-lane", {}, make("div", "", {}, back, next, label), track),
    fit() {
      marks.width = Math.max(1, track.clientWidth * devicePixelRatio);
      const pen = marks.getContext("2d"), crowded = frames.length > 200;
      const thick = (crowded ? 1 : 3) * devicePixelRatio;
      pen.fillStyle = crowded ? "#2b8fcc70" : "#2b8fcc";
      for (const n of frames) pen.fillRect((n / last) * (marks.width - thick), 0, thick, 1);
    },
    show(now) {
      frame = now;
      // Not `disabled`: a button that is switched off loses the keyboard's focus.
      back.ariaDisabled = !(frames[0] < frame);
      next.ariaDisabled = !(frames.at(-1) > frame);
      cursor.style.left = `${(100 * frame) / (last || 1)}%`;
    },
  };
}
