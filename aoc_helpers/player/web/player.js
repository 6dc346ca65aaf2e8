// The controls that pick a frame, above the stage that shows it.
import { button, clamp, make, menu, pretty, say, symbolButton } from "./dom.js";
import { Film } from "./film.js";
import { lane } from "./lane.js";
import { stage } from "./stage.js";

const PAGE_CHROME = 190; // Pixels of a window's height that menus, tabs and the slider take.

// `input()` gives what the films were made from. A playground adds its `controls` to the stage.
// Unless it is `fresh`, it opens at the frame where the slider was left.
export function player(films, host, { input = () => null, controls, fresh } = {}) {
  let scene, outer, lanes, frame, timer, requests = 0;

  const jump = (to) => { pause(); go(to); };
  const jumpToEvent = (to) => { scene.unpick(); jump(to); }; // The event is about a card of its own.
  const play = button("Play", () => (timer ? pause() : start()));
  play.title = "Play or pause";
  const speed = menu("Frames a second", [1, 3, 10, 30, 100, 1000].map((n) => [`${n}/s`, n]));
  const number = make("input", "", { type: "number", min: 0, onfocus: pause });
  number.onchange = () => jump(number.value === "" ? frame : +number.value);
  const unit = make("span", ""), total = make("span", "");
  const choice = menu("Choose what to show", films.map((film, n) => [film.title, n]), () => {
    outer = null;
    load(stage(new Film(films[choice.value])));
  });
  const inside = button("Look inside", lookInside);
  const leave = button("Back out", () => {
    const back = outer;
    outer = null;
    load(back.scene, back.frame);
    inside.focus({ preventScroll: true });
  });
  const enlarge = button("Full screen", () =>
    document.fullscreenElement ? document.exitFullscreen() : root.closest(".aoc-player").requestFullscreen());
  const transport = make("span", "aoc-transport", {},
    symbolButton("−1", "Step back", () => jump(frame - 1)), play, symbolButton("+1", "Step forward", () => jump(frame + 1)),
    speed, make("label", "", {}, unit, number, total), inside, leave, document.fullscreenEnabled ? enlarge : "");
  const strip = make("div", ""), body = make("div", "");
  const bar = make("div", "aoc-bar", {}, films.length > 1 ? choice : "", transport);
  const root = make("div", "aoc-screen", { tabIndex: 0, role: "group" }, strip, bar, body);

  async function lookInside() {
    if (!frame) return say(scene.note, `Go forward to a ${scene.film.unit.toLowerCase()} first.`);
    pause();
    const from = { scene, frame }, request = ++requests, { film } = scene;
    let data = film.insides?.[frame];
    if (!data) {
      const offered = Object.entries(film.events)
        .filter(([, frames]) => frames.length && frames.every((n) => film.insides?.[n]))
        .map(([name]) => name);
      const instead = offered.length ? ` Look inside works after a jump to a ${offered.join(" or ")}.` : "";
      const tell = (text) => request === requests && say(scene.note, text);
      const reply = await host.ask({ input: input(), inside: [+choice.value, frame] }, tell);
      if (reply.error) return tell(reply.error + instead);
      [data] = reply.films;
    }
    if (request !== requests) return;
    outer = from;
    load(stage(new Film(data)));
    leave.focus({ preventScroll: true });
  }

  function start() {
    if (frame === scene.film.last) go(0);
    let then = performance.now(), owed = 1;
    const tick = () => {
      const now = performance.now();
      owed += (Math.min(now - then, 250) * speed.value) / 1000;
      then = now;
      if (owed >= 1) go(frame + Math.floor(owed));
      owed %= 1;
      if (!root.isConnected || frame === scene.film.last) pause();
      else timer = requestAnimationFrame(tick);
    };
    timer = requestAnimationFrame(tick);
    say(play, "Pause");
    scene.words.ariaLive = "off";
  }

  function pause() {
    cancelAnimationFrame(timer);
    timer = 0;
    say(play, "Play");
    scene.words.ariaLive = "polite";
  }

  function load(next, at = next.film.start) {
    const { film } = next;
    [scene, frame] = [next, at];
    pause();
    const events = controls && !outer ? [] : Object.entries(film.events);
    lanes = events.map(([name, frames]) => lane(name, frames, film.last, jumpToEvent));
    strip.replaceChildren(...lanes.map((each) => each.element));
    body.replaceChildren(scene.element);
    speed.value = film.last > 1000 ? 100 : 3;
    number.ariaLabel = `${film.unit} number`;
    root.ariaLabel = `${film.title}. Use the arrow keys.`;
    root.classList.toggle("aoc-motionless", !film.last && !controls && !outer);
    say(unit, film.unit);
    inside.hidden = !film.canLookInside;
    leave.hidden = !outer;
    fit();
    go(at);
  }

  function fit() {
    say(enlarge, document.fullscreenElement ? "Leave full screen" : "Full screen");
    say(total, `of ${pretty(scene.film.last)}`);
    const top = root.getBoundingClientRect().top;
    scene.fit(frame, document.fullscreenElement ? innerHeight - 24 : top + innerHeight - PAGE_CHROME);
    for (const each of lanes) each.fit();
  }

  function go(to) {
    const { last } = scene.film;
    frame = clamp(Math.round(to), 0, last);
    requests++;
    host.slider.set(frame, last);
    scene.show(frame);
    if (!outer) controls?.onframe(frame);
    for (const each of lanes) each.show(frame);
    Object.assign(number, { max: last, value: frame });
    root.dataset.frame = frame;
    inside.ariaDisabled = !frame;
    say(total, `of ${pretty(last)}`);
    say(scene.note, "");
  }

  // Says whether it has used the key.
  function onKey({ key, shiftKey, target }) {
    if (target === number && key === "Enter") number.onchange();
    if (target.matches("select, textarea, input:not([type=range])")) return false;
    const stride = shiftKey ? 10 : 1;
    const to = { ArrowLeft: frame - stride, ArrowRight: frame + stride, Home: 0, End: scene.film.last }[key];
    if (to !== undefined) jump(to);
    else if (key === " " && !target.matches("button")) play.click();
    else return false;
    return true;
  }

  const first = stage(new Film(films[0]), controls);
  load(first, fresh ? undefined : host.slider.resume(first.film.last));
  return {
    element: root, scene: first, fit, go, jump, pause, onKey,
    get frame() { return frame; },
    get lookingInside() { return Boolean(outer); },
  };
}
