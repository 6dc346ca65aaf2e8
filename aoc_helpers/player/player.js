// Places tiles and text. It holds no puzzle rule: film.py sends every step as changes to slots.
const [CAPTION, DETAIL, LINE, FOCUS] = [0, 1, 2, 3];
const LARGEST_CELL = 36, TALLEST = 520, LENS = { columns: 18, rows: 11, cell: 20 };
const IN_MEMORY = { willReadFrequently: true }; // Thousands of tiny copies are quicker off the GPU.

// Text is only ever appended as text, never parsed as HTML.
function make(tag, className, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), { className }, properties);
  element.append(...children);
  return element;
}
const button = (text, name, onclick) =>
  make("button", "", { type: "button", title: name, ariaLabel: name, onclick }, text);
const menu = (name, options, onchange) =>
  make("select", "", { ariaLabel: name, title: name, onchange },
    ...options.map(([text, value]) => new Option(text, value)));
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const bytes = (base64) => Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
const pretty = (number) => number.toLocaleString("en");
const say = (element, text) => element.textContent === text || (element.textContent = text);
const unpack = (packed) =>
  new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();

// The slots at any step. Noting what each change overwrites lets it run backwards too.
function tape({ size, slots, values, ends }) {
  const now = new Int32Array(size), old = new Int32Array(slots.length);
  let at = 0;
  const seek = (step) => {
    for (; at < ends[step]; at++) { old[at] = now[slots[at]]; now[slots[at]] = values[at]; }
    for (; at > ends[step]; at--) now[slots[at - 1]] = old[at - 1];
  };
  return { now, seek };
}

// Draws a look once for each size, then hands out the copy.
function stamps(atlas, tiles) {
  const cache = new Map();
  return (look, size) => {
    const key = size + look;
    if (!cache.has(key)) {
      const canvas = make("canvas", "", { width: size, height: size });
      const pen = canvas.getContext("2d", IN_MEMORY), bar = look.indexOf("|"), label = look.slice(bar + 1);
      Object.assign(pen, { imageSmoothingQuality: "high", fillStyle: "#fff", textAlign: "center" });
      pen.fillRect(0, 0, size, size);
      for (const name of look.slice(0, bar).split(" ").filter(Boolean))
        pen.drawImage(atlas[tiles.indexOf(name)], 0, 0, size, size);
      const points = size * Math.min(0.46, 1.4 / (label.length || 1));
      Object.assign(pen, { fillStyle: "#1c2128", font: `500 ${points}px system-ui, sans-serif` });
      pen.fillText(label, size / 2, size / 2 + 0.36 * points);
      cache.set(key, pen.getImageData(0, 0, size, size));
    }
    return cache.get(key);
  };
}

// A canvas that shows a window of some panel, and repaints only the cells that changed.
function view(columns, rows, words, now, stamp) {
  const canvas = make("canvas", "", { role: "img" }), title = make("figcaption", "");
  const ring = make("div", "aoc-ring", { hidden: true });
  const element = make("figure", "", {}, title, make("div", "aoc-paper", {}, canvas, ring));
  const pen = canvas.getContext("2d", IN_MEMORY), drawn = new Int32Array(columns * rows);
  let size, ready;
  return {
    element, canvas,
    fit(room, largest) {
      const cell = Math.min(largest, room / columns, TALLEST / rows);
      size = Math.max(1, Math.floor(cell * devicePixelRatio));
      Object.assign(canvas, { width: size * columns, height: size * rows });
      canvas.style.width = `${canvas.width / devicePixelRatio}px`;
      drawn.fill(-1);
      ready = [];
    },
    paint(panel, left = 0, top = 0, name = words[now[panel.at]]) {
      say(title, name);
      canvas.ariaLabel = `${name}. ${words[now[CAPTION]]}`;
      for (let y = 0, n = 0; y < rows; y++) {
        for (let x = 0; x < columns; x++, n++) {
          const word = now[panel.at + 1 + (top + y) * panel.columns + left + x];
          if (drawn[n] === word) continue;
          pen.putImageData((ready[word] ??= stamp(words[word], size)), x * size, y * size);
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

// The pictures and the code of one film.
function stage(film, stamp) {
  const { now, seek } = tape(film), { words } = film;
  const text = (slot) => words[now[slot]];
  const viewOf = ({ columns, rows }) => view(columns, rows, words, now, stamp);
  const cards = film.panels.filter((panel) => panel.role === "card");
  const shown = film.panels.filter((panel) => panel.role !== "card");
  const views = shown.map(viewOf), withRole = (role) => shown.findIndex((p) => p.role === role);
  const map = shown[withRole("map")], overview = shown[withRole("overview")];
  const [across, down] = ["columns", "rows"].map((key) => Math.min(LENS[key], map?.[key]));
  const extra = map ? viewOf({ columns: across, rows: down }) : cards[0] && viewOf(cards[0]);
  const lines = film.code.map((line) => make("div", "", {}, line || " "));
  const code = make("div", "aoc-code", { hidden: !lines.length }, ...lines);
  const caption = make("p", "aoc-caption"), detail = make("p", "aoc-detail");
  const notes = film.notes.map((note) => make("p", "aoc-detail", {}, note));
  const pictures = make("div", "aoc-pictures", {}, ...(map ? [...views, extra] : [extra, ...views]).map((v) => v?.element ?? ""));
  const element = make("div", "", {}, ...notes, caption, detail, make("div", "aoc-stage", {}, pictures, code));
  // Code that is only there to be read goes below, and leaves the pictures the whole width.
  if (notes.length) code.style.flexBasis = "100%";
  let pick, lit;
  if (overview) {
    seek(0);
    const names = cards.map((card, n) => [text(card.at), n]);
    pick = menu("Show in full", [["Follow the action", -1], ...names], paint);
    extra.element.append(pick);
    const { canvas, element } = views[withRole("overview")];
    element.style.order = 1; // It is the tallest, so it goes last.
    canvas.style.cursor = "pointer";
    canvas.onclick = ({ offsetX, offsetY }) => {
      const [x, y] = [offsetX, offsetY].map((at) => Math.floor(at * overview.columns / canvas.clientWidth));
      if (y * overview.columns + x < cards.length) pick.value = y * overview.columns + x;
      paint();
    };
  }
  function paint() {
    say(caption, text(CAPTION));
    say(detail, text(DETAIL));
    views.forEach((each, n) => each.paint(shown[n]));
    if (map) {
      const left = clamp((text(FOCUS) % map.columns) - (across >> 1), 0, map.columns - across);
      const top = clamp(Math.floor(text(FOCUS) / map.columns) - (down >> 1), 0, map.rows - down);
      extra.paint(map, left, top, "Magnified");
      views[withRole("map")].outline(left, top, across, down);
    } else if (overview) {
      const n = pick.value < 0 ? text(FOCUS) : +pick.value;
      extra.paint(cards[n]);
      views[withRole("overview")].outline(n % overview.columns, Math.floor(n / overview.columns), 1, 1);
    }
    if (lit === lines[text(LINE)]) return;
    lit?.classList.remove("aoc-lit");
    (lit = lines[text(LINE)])?.classList.add("aoc-lit");
    if (lit) code.scrollTop = clamp(code.scrollTop, lit.offsetTop + 70 - code.clientHeight, lit.offsetTop - 50);
  }
  return {
    element, caption,
    show(step) { seek(step); paint(); },
    fit(room) {
      const beside = map && room >= 860 ? across * LENS.cell * 0.8 + 20 : 0;
      const abreast = (room - 18 * shown.length) / shown.reduce((sum, panel) => sum + panel.columns, 0);
      const traced = lines.length && !notes.length;
      const largest = traced ? (room < 1100 ? 30 : LARGEST_CELL) : abreast < 20 ? LARGEST_CELL : Math.min(abreast, LARGEST_CELL);
      views.forEach((each, n) => each.fit(room - beside, lines.length && shown[n] === overview ? 24 : largest));
      extra?.fit(beside ? beside - 20 : room, map ? LENS.cell : largest);
    },
  };
}

// One kind of event: where it happens, and a way to the one before and the one after.
function lane(name, steps, last, jump) {
  let step;
  const before = () => steps.findLast((s) => s < step), after = () => steps.find((s) => s > step);
  const back = button("‹", `Previous ${name}`, () => jump(before() ?? step));
  const next = button("›", `Next ${name}`, () => jump(after() ?? step));
  const marks = make("canvas", "", { height: 1 }), cursor = make("i", "");
  const track = make("div", "aoc-track", { title: `Click for the nearest ${name}` }, marks, cursor);
  track.onclick = ({ clientX }) => {
    const aim = (last * (clientX - track.getBoundingClientRect().left)) / track.clientWidth;
    if (steps.length) jump(steps.reduce((a, b) => (Math.abs(b - aim) < Math.abs(a - aim) ? b : a)));
  };
  const label = make("span", "", {}, `${name} `, make("small", "", {}, `×${pretty(steps.length)}`));
  return {
    element: make("div", "aoc-lane", {}, make("div", "", {}, back, next, label), track),
    fit() {
      marks.width = Math.max(1, track.clientWidth * devicePixelRatio);
      const pen = marks.getContext("2d"), crowded = steps.length > 200;
      const thick = (crowded ? 1 : 3) * devicePixelRatio;
      pen.fillStyle = crowded ? "#2b8fcc70" : "#2b8fcc";
      for (const s of steps) pen.fillRect((s / last) * (marks.width - thick), 0, thick, 1);
    },
    show(now) {
      step = now;
      // Not `disabled`: a button that is switched off loses the keyboard's focus.
      back.ariaDisabled = !(steps[0] < step);
      next.ariaDisabled = !(steps.at(-1) > step);
      cursor.style.left = `${(100 * step) / (last || 1)}%`;
    },
  };
}

// `host` has the slider: step(), move(step), reach(last), and closeUp(film, step) if there is a kernel.
async function mount(el, packed, host) {
  const reel = await unpack(packed);
  const sheet = await createImageBitmap(new Blob([bytes(reel.atlas)])), side = sheet.height;
  const atlas = await Promise.all(reel.tiles.map((_, n) => createImageBitmap(sheet, n * side, 0, side, side)));
  const stamp = stamps(atlas, reel.tiles);
  let film, scene, lanes, outer, timer, room, requests = 0;

  const go = (step) => host.move(clamp(Math.round(step), 0, film.ends.length - 1));
  const jump = (step) => { pause(); go(step); };
  const play = button("Play", "Play or pause", () => (timer ? pause() : start()));
  const speed = menu("Steps a second", [1, 3, 10, 30, 100, 1000].map((n) => [`${n}/s`, n]));
  const number = make("input", "", { type: "number", min: 0, onchange: () => {
    if (number.value !== "") jump(+number.value);
    number.value = host.step();
  } });
  const unit = make("span", ""), total = make("span", ""), note = make("span", "aoc-note");
  const choice = menu("Choose what to show", reel.films.map((f, n) => [f.title, n]), () => {
    outer = null;
    load(reel.films[choice.value]);
  });
  const inside = button("Look inside", "Look inside", async () => {
    if (!host.step()) return;
    pause();
    const from = { film, step: host.step() }, request = ++requests;
    say(note, "Waiting for the kernel…");
    const closeUp = film.closeUps?.[from.step] ?? (await host.closeUp(+choice.value, from.step));
    if (request !== requests) return;
    outer = from;
    load(closeUp);
    leave.focus({ preventScroll: true });
  });
  const leave = button("Back out", "Back out", () => {
    const back = outer;
    outer = null;
    load(back.film, back.step);
    inside.focus({ preventScroll: true });
  });
  const strip = make("div", ""), body = make("div", "");
  const bar = make("div", "aoc-bar", {}, reel.films.length > 1 ? choice : "",
    button("−1", "Step back", () => jump(host.step() - 1)), play,
    button("+1", "Step forward", () => jump(host.step() + 1)), speed,
    make("label", "", {}, unit, number, total), inside, leave, note);
  const root = make("div", "aoc-screen", { tabIndex: 0, role: "group" }, strip, bar, body);
  root.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab takes the keys for itself.
  root.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && !event.shiftKey) {
      // JupyterLab cancels Enter's usual effect, so bring it about here.
      event.preventDefault();
      return event.target === number ? number.onchange() : event.target.click();
    }
    if (event.target.matches("input, select")) return;
    const stride = event.shiftKey ? 10 : 1, step = host.step();
    const to = { ArrowLeft: step - stride, ArrowRight: step + stride, Home: 0, End: Infinity }[event.key];
    if (to !== undefined) jump(to);
    else if (event.key === " " && event.target === root) play.click();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  function start() {
    if (host.step() === film.ends.length - 1) go(0);
    let then = performance.now(), owed = 1;
    const tick = () => {
      const now = performance.now();
      owed += (Math.min(now - then, 250) * speed.value) / 1000;
      then = now;
      if (owed >= 1) go(host.step() + Math.floor(owed));
      owed %= 1;
      if (!root.isConnected || host.step() === film.ends.length - 1) pause();
      else timer = requestAnimationFrame(tick);
    };
    timer = requestAnimationFrame(tick);
    say(play, "Pause");
    scene.caption.ariaLive = "off";
  }
  function pause() {
    cancelAnimationFrame(timer);
    timer = 0;
    say(play, "Play");
    if (scene) scene.caption.ariaLive = "polite";
  }
  function load(next, step = next.start) {
    requests++;
    film = next;
    const last = film.ends.length - 1;
    scene = stage(film, stamp);
    pause();
    lanes = Object.entries(film.events).map(([name, steps]) => lane(name, steps, last, jump));
    strip.replaceChildren(...lanes.map((each) => each.element));
    body.replaceChildren(scene.element);
    speed.value = last > 1000 ? 100 : 3;
    Object.assign(number, { max: last, ariaLabel: `${film.unit} number` });
    root.ariaLabel = `${film.title}. Arrow keys step, and space plays.`;
    say(unit, film.unit);
    say(total, `of ${pretty(last)}`);
    leave.hidden = !outer;
    fit();
    host.reach(last);
    go(step);
    show();
  }
  function fit() {
    room = root.clientWidth || 700;
    scene.fit(room);
    lanes.forEach((each) => each.fit());
  }
  function show() {
    const step = clamp(host.step(), 0, film.ends.length - 1);
    scene.show(step);
    lanes.forEach((each) => each.show(step));
    number.value = root.dataset.step = step;
    const stranded = step > 0 && film.closeUps && !film.closeUps[step];
    inside.hidden = !film.closeUp || stranded;
    inside.ariaDisabled = !step;
    const offered = Object.keys(film.events).filter((name) =>
      stranded && film.events[name].length && film.events[name].every((s) => film.closeUps[s]));
    const instead = offered.length ? ` Here it works after a jump to a ${offered.join(" or ")}.` : "";
    say(note, stranded ? `“Look inside” needs a running notebook.${instead}` : "");
  }

  el.append(root);
  load(reel.films[0], host.step() ?? reel.films[0].start);
  const refit = () => { fit(); show(); };
  const watcher = new ResizeObserver(() => root.clientWidth && root.clientWidth !== room && requestAnimationFrame(refit));
  watcher.observe(root);
  return { show, close() { pause(); watcher.disconnect(); } };
}

// In a page with no kernel, a native range input stands in for the ipywidgets slider.
export async function standalone(el) {
  const slider = make("input", "aoc-slider", { type: "range", min: 0, ariaLabel: "Step" });
  let player, ready;
  el.append(slider);
  player = await mount(el, bytes(el.dataset.reel), {
    step: () => (ready ? +slider.value : undefined),
    move(step) { slider.value = step; player?.show(); },
    reach(last) { slider.max = last; ready = true; },
  });
  slider.oninput = player.show;
}

export default {
  async render({ model, el }) {
    const set = (key, value) => { model.set(key, value); model.save_changes(); };
    const waiting = new Map();
    model.on("msg:custom", async ({ id }, [packed]) => waiting.get(id)?.((await unpack(packed)).films[0]));
    const player = await mount(el, model.get("reel"), {
      step: () => model.get("step"),
      move: (step) => set("step", step),
      reach(last) { set("step", Math.min(model.get("step"), last)); set("last", last); },
      closeUp: (film, step) => new Promise((resolve) => {
        const id = Math.random();
        waiting.set(id, resolve);
        model.send({ id, film, step });
      }),
    });
    model.on("change:step", player.show);
    return player.close;
  },
};
