// Turns keys and taps into a list of actions. Python says what each does, one frame for each.
import { tilesOf } from "./canvas.js";
import { button, labelled, make, menu, say, symbolButton } from "./dom.js";
import { player } from "./player.js";

const SLOW = 500; // Milliseconds, after which it says that it is waiting.
const PAUSE = 250; // Milliseconds without a key, after which the play is kept.

export function playground(setUp, films, host) {
  const opening = setUp.input; // { actions, rule }
  let input = opening;
  let confirmed = input; // The input that the film on show was made from.
  let valid = input.actions.length + 1; // How many of the film's frames still fit the input.
  let cursor, busy; // While Python is busy, `cursor` is the frame that we are heading for.
  let played = false; // Until the reader plays, what was kept last time stays as it is.
  let keeping; // The timer that will keep it.
  const met = new Set(); // A challenge stays met, whatever is undone afterwards.
  let metAt = {}; // The frame of the film at which each challenge is met.
  const here = () => (busy ? cursor : screen.frame);
  const kept = host.typed?.get();

  function tell(text) {
    const notBackYet = text && kept?.actions && confirmed === opening && !played;
    say(screen.scene.note, notBackYet ? `${text} Your play from last time is kept.` : text);
  }

  function act(action) {
    const at = here();
    play({ actions: [...input.actions.slice(0, at), action] }, at + 1, at + 1);
  }

  function play(changes, firstChanged, frame) {
    played = true;
    change(changes, firstChanged, frame);
  }

  // Keys that come while Python is busy join the next request, so none is lost. Gives any error.
  async function change(changes, firstChanged, frame) {
    [input, valid, cursor] = [{ ...input, ...changes }, Math.min(valid, firstChanged), frame];
    rule.value = input.rule;
    screen.pause();
    copied.hidden = true;
    if (busy) return;
    busy = true;
    let reply;
    while (confirmed !== input) {
      const sent = input, since = valid;
      valid = input.actions.length + 1;
      reply = await ask({ input: sent, since });
      if (reply.error) {
        [input, valid, rule.value] = [confirmed, 0, confirmed.rule];
      } else {
        confirmed = sent;
        screen.scene.film.patch(reply.changes);
        metAt = reply.met;
        if (!screen.lookingInside) screen.go(cursor);
        if (played) keepSoon();
      }
    }
    busy = false;
    return reply.error;
  }

  async function ask(request) {
    const waiting = request.input.rule ? `Waiting for the rule “${request.input.rule}”…` : "Working…";
    const timer = setTimeout(() => screen.scene.note.textContent || tell(waiting), SLOW);
    tell("");
    const reply = await host.ask(request, tell);
    clearTimeout(timer);
    tell(reply.error ?? "");
    return reply;
  }

  // In a pause, so that it never comes between a key and its picture.
  function keepSoon() {
    clearTimeout(keeping);
    keeping = setTimeout(keep, PAUSE);
    addEventListener("pagehide", keep);
  }

  // The opening may have 20,000 moves of its own, so only what differs from it is kept.
  function keep() {
    removeEventListener("pagehide", keep);
    let same = 0;
    while (same < opening.actions.length && opening.actions[same] === confirmed.actions[same]) same++;
    const actions = confirmed.actions.slice(same);
    host.typed?.set({ same, actions, rule: confirmed.rule, firstRule: opening.rule, frame: cursor, met: [...met] });
  }

  async function resume(kept) {
    tick(kept.met);
    const actions = [...opening.actions.slice(0, kept.same), ...kept.actions];
    // When the reader's function joins the menu, it is the one to try.
    const wanted = kept.firstRule === opening.rule && setUp.rules.includes(kept.rule) ? kept.rule : opening.rule;
    const error = await change({ actions, rule: wanted }, 0, kept.frame);
    const spare = setUp.rules.find((name) => name !== wanted);
    if (!error || !spare) return;
    await change({ actions, rule: spare }, 0, kept.frame); // An endless rule must not cost them their heap.
    tell(error);
  }

  function startAgain() {
    const hasPlayed = String(input.actions) !== String(opening.actions) || met.size > setUp.met.length || (kept?.actions?.length && !played);
    if (hasPlayed && !confirm("Start again? You will lose what you have built, your moves and your ticks.")) return;
    met.clear();
    tick([]);
    play(opening, 0, opening.actions.length);
  }

  function undo() {
    cursor = Math.max(0, here() - 1);
    copied.hidden = true;
    screen.jump(cursor);
  }

  // A new rule replays the undone moves too, but a challenge counts only once its move is shown.
  function onframe(frame) {
    tick(Object.keys(metAt).filter((name) => metAt[name] <= frame));
    if (busy || confirmed === opening) return;
    cursor = frame;
    keepSoon();
  }

  // `request` asks for the puzzle's text, or for a link's fragment.
  async function copy(request, name) {
    const { error, text, fragment } = await ask({ input, ...request });
    if (error) return;
    Object.assign(copied, { hidden: false, ariaLabel: name, value: text ?? host.linkTo(fragment), rows: text ? 8 : 2 }).select();
    navigator.clipboard?.writeText(copied.value).then(() => tell("Copied."), () => {}); // It is selected anyway.
  }

  function tick(names) {
    const fresh = setUp.challenges.filter((name) => names.includes(name) && !met.has(name));
    for (const name of fresh) met.add(name);
    if (fresh.length) say(news, `Challenge met: ${fresh.join(" ")}`);
    for (const item of challenges) item.classList.toggle("aoc-met", met.has(item.textContent));
  }

  function onclick(panel, cell) {
    const { film } = screen.scene, target = setUp.targets[film.panels.indexOf(panel)]?.[cell];
    if (!target) return;
    const [tile] = tilesOf(film.text(panel.at + 1 + cell));
    act(`${setUp.removable.includes(tile) ? "remove" : tool.value} ${target}`.trim());
  }

  // A click on the map, for someone who cannot point at it.
  function clickByNumbers() {
    const [map] = screen.scene.film.panels, [row, column] = (place.value.match(/\d+/g) ?? []).map(Number);
    if (!(row < map.rows && column < map.columns)) return tell(`Type a row up to ${map.rows - 1}, and a column up to ${map.columns - 1}.`);
    place.value = "";
    onclick(map, row * map.columns + column);
  }

  function enter() {
    if (entry.value.trim()) act(entry.value.trim());
    entry.value = "";
  }

  const rule = menu("Rule", setUp.rules.map((name) => [name]), () => play({ rule: rule.value }, 0, here()));
  rule.value = opening.rule;
  const tool = menu("What a click places", setUp.tools.map((name) => [name]));
  const place = make("input", "", { type: "text", placeholder: "2, 5" });
  const byNumbers = labelled("Or type a row and a column to click", place);
  byNumbers.className = "aoc-spoken";
  const entry = make("input", "", { type: "text", inputMode: "numeric", ariaLabel: setUp.entry, placeholder: "number", maxLength: 18 });
  const pad = setUp.moves.map(({ symbol, name, action }) => symbolButton(symbol, name, () => act(action)));
  const challenges = setUp.challenges.map((text) => make("li", "", {}, text));
  const news = make("p", "aoc-spoken", { ariaLive: "polite" });
  const copied = make("textarea", "", { readOnly: true, hidden: true, wrap: "off" });
  const side = make("div", "aoc-side", {},
    make("div", "aoc-bar aoc-pad", {}, ...pad, ...(setUp.entry ? [entry, button(setUp.entry, enter)] : []), button("Undo", undo)),
    ...(setUp.tools.length ? [labelled("A click places a", tool), byNumbers] : []),
    setUp.rules.length ? labelled("Rule", rule) : "",
    make("ul", "aoc-challenges", {}, ...challenges), news,
    make("div", "aoc-bar", {}, button("Start again", startAgain),
      button("Copy as a puzzle", () => copy({ copy: here() }, "The puzzle")),
      host.linkTo ? button("Copy a link", () => copy({ link: here() }, "The link")) : ""),
    copied);

  // Says whether it has used the key. On the slider, and inside a move, the arrows scrub as usual.
  function onKey({ key, target }) {
    const move = setUp.moves.find((each) => each.key === key);
    if (target === entry && key === "Enter") enter();
    else if (target === place && key === "Enter") clickByNumbers();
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
  const screen = player(films, host, { input: () => confirmed, controls: { side, onclick, onframe }, fresh: true });
  tick(setUp.met);
  if (kept?.actions) resume(kept);
  return { screen, onKey };
}
