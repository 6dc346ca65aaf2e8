// Builds what Python's opening message describes. `host` is all that differs between a notebook and a page:
//   slider  set(frame, last); watch(callback); resume(last), the frame that it was left at, if any
//   ask     (request, tell, signal) => Python's reply, or { error }. It may `tell` what it is waiting for
//   typed   get() and set(value), for what the reader has typed or played; a `warning` if that fails
//   linkTo  (fragment) => the address of a shared position, where there are such links
//   kept    a form's latest reply; inNotebook, whether Python is at hand, and sees the reader's files
import { make, say } from "./dom.js";
import { form } from "./form.js";
import { player } from "./player.js";
import { playground } from "./playground.js";

export function mount(el, opening, host) {
  let screen, extra, size;
  const later = () => requestAnimationFrame(refit), watcher = new ResizeObserver(later);
  function show(next) {
    screen?.pause();
    screen?.element.remove();
    if (screen) watcher.unobserve(screen.element);
    [screen, size] = [next, undefined];
    if (!next) return;
    el.append(next.element);
    watcher.observe(next.element);
    refit();
  }
  if (opening.form) {
    extra = form(opening.form, host, (films, input, reopened) =>
      show(films.length ? player(films, host, { input: () => input, fresh: !reopened }) : null));
    el.prepend(extra.element);
    watcher.observe(extra.element);
    if (host.kept) extra.show(host.kept, true);
    else if (host.inNotebook) extra.answerAgain();
  } else if (opening.playground) {
    extra = playground(opening.playground, opening.films, host);
    show(extra.screen);
  } else show(player(opening.films, host));
  if (extra && host.typed) el.prepend(host.typed.warning);
  host.slider.watch((frame) => screen && frame !== screen.frame && screen.go(frame));

  // On the window, to come before JupyterLab, for which a bare letter is a command.
  // It still gets its chords, Shift+Enter, Tab and Escape.
  function onKey(event) {
    const { key, target } = event;
    if (!el.closest(".aoc-player")?.contains(target) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (extra?.onKey(event) || screen?.onKey(event)) event.preventDefault();
    else if (["Tab", "Escape"].includes(key) || (key === "Enter" && event.shiftKey)) return;
    event.stopPropagation();
  }
  function refit() {
    // A notebook's slider comes before `el`. The form belongs before both, for the eye and for Tab.
    const box = el.closest(".aoc-player");
    if (opening.form && box && box.firstChild !== extra.element) {
      const focused = extra.element.querySelector(":focus");
      box.prepend(extra.element);
      focused?.focus(); // Moving it drops the focus, and with it whatever is being typed.
    }
    const now = [screen?.element.clientWidth, innerHeight, Boolean(document.fullscreenElement)];
    // A phone's height changes as it scrolls, and its pictures must not.
    if (now[0] < 600) now[1] = 0;
    if (now[0] && String(now) !== size) screen.fit();
    size = String(now);
  }
  const closing = new AbortController();
  addEventListener("keydown", onKey, { capture: true, signal: closing.signal });
  for (const type of ["resize", "fullscreenchange"]) addEventListener(type, later, { signal: closing.signal });
  return () => {
    screen?.pause();
    extra?.element?.remove();
    watcher.disconnect();
    closing.abort();
    host.close?.();
  };
}

// What the reader types is kept in the browser, so that it outlives Run All, a reload and the server.
export function storage(key) {
  const warning = make("p", "aoc-unsaved", { role: "alert" });
  return {
    warning,
    get() {
      try {
        return JSON.parse(localStorage.getItem(`aoc-helpers ${key}`));
      } catch {} // It is switched off.
    },
    set(value) {
      try {
        localStorage.setItem(`aoc-helpers ${key}`, JSON.stringify(value));
        say(warning, "");
      } catch {
        say(warning, "Your browser's storage is full or switched off, so this will be lost when you leave the page.");
      }
      return !warning.textContent;
    },
  };
}
