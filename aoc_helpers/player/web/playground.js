// Turns keys and taps into a list of actions. Python says what each does, one frame for each.
import { button, labelled, make, menu, say, symbolButton } from "./dom.js";
import { player } from "./player.js";

export function playground(setUp, films, host) {
  let input = setUp.input; // { actions, rule }
  let confirmed = input; // The input that the film on show was made from.
  let valid = input.actions.length + 1; // How many of the film's frames still fit the input.
  let cursor, busy; // While Python is busy, `cursor` is the frame that we are heading for.
  const here = () => (busy ? cursor : screen.frame);
  const tell = (text) => say(screen.scene.note, text);

  function act(action) {
    const at = here();
    change({ actions: [...input.actions.slice(0, at), action] }, at + 1, at + 1);
  }

  // Keys that come while Python is busy join the next request, so none is lost.
  async function change(changes, firstChanged, frame) {
    [input, valid, cursor] = [{ ...input, ...changes }, Math.min(valid, firstChanged), frame];
    screen.pause();
    copied.hidden = true;
    if (busy) return;
    busy = true;
    while (confirmed !== input) {
      const sent = input, since = valid;
      valid = input.actions.length + 1;
      const reply = await host.ask({ input: sent, since }, tell);
      if (reply.error) {
        [input, valid, rule.value] = [confirmed, 0, confirmed.rule];
        tell(reply.error);
      } else {
        confirmed = sent;
        screen.scene.film.patch(reply.changes);
        if (!screen.lookingInside) screen.go(cursor);
        tick(reply.met);
      }
    }
    busy = false;
  }

  function undo() {
    cursor = Math.max(0, here() - 1);
    screen.jump(cursor);
  }

  async function copy() {
    const reply = await host.ask({ input, copy: here() }, tell);
    tell(reply.error ?? "");
    if (reply.error) return;
    Object.assign(copied, { hidden: false, value: reply.puzzle }).select();
    navigator.clipboard?.writeText(reply.puzzle).then(() => tell("Copied."), () => {}); // It is selected anyway.
  }

  // A challenge stays met, whatever is undone afterwards.
  function tick(met) {
    for (const item of challenges) if (met.includes(item.textContent)) item.className = "aoc-met";
  }

  const rule = menu("Rule", setUp.rules.map((name) => [name]), () => change({ rule: rule.value }, 0, here()));
  const tool = menu("What a click places", setUp.tools.map((name) => [name]));
  const entry = make("input", "", { type: "text", inputMode: "numeric", ariaLabel: setUp.entry, placeholder: "number", maxLength: 18 });
  const enter = () => {
    if (entry.value.trim()) act(entry.value.trim());
    entry.value = "";
  };
  const pad = setUp.moves.map(({ symbol, name, action }) => symbolButton(symbol, name, () => act(action)));
  const challenges = setUp.challenges.map((text) => make("li", "", {}, text));
  const copied = make("textarea", "", { readOnly: true, hidden: true, rows: 8, wrap: "off", ariaLabel: "The puzzle" });
  const side = make("div", "aoc-side", {},
    make("div", "aoc-bar aoc-pad", {}, ...pad, ...(setUp.entry ? [entry, button(setUp.entry, enter)] : []),
      button("Undo", undo)),
    setUp.tools.length ? labelled("A click places a", tool) : "",
    setUp.rules.length ? labelled("Rule", rule) : "",
    make("ul", "aoc-challenges", { ariaLive: "polite" }, ...challenges),
    button("Copy as a puzzle", copy), copied);

  function onclick(panel, cell) {
    const target = setUp.targets[screen.scene.film.panels.indexOf(panel)]?.[cell];
    if (target) act(`${tool.value} ${target}`.trim());
  }

  // Says whether it has used the key. On the slider, and inside a move, the arrows scrub as usual.
  function onKey({ key, target }) {
    const move = setUp.moves.find((each) => each.key === key);
    if (target === entry && key === "Enter") enter();
    else if (screen.lookingInside || target.closest(".aoc-slider, select, input, textarea")) return false;
    else if (move) act(move.action);
    else if (key === "Backspace") undo();
    else return false;
    return true;
  }

  // A menu would keep the arrow keys. One chosen by keyboard must, so only a pointer's choice lets go.
  for (const each of [rule, tool]) {
    each.onpointerdown = () => each.addEventListener("change", () => screen.element.focus({ preventScroll: true }), { once: true });
  }
  const screen = player(films, host, { input: () => confirmed, controls: { side, onclick } });
  tick(setUp.met);
  return { screen, onKey };
}
