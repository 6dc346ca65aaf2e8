// A form for the reader's own puzzle. Python reads it, and writes every answer.
// An upload goes into the box, so what the form shows is all the state that it has.
import { button, labelled, make, menu, say } from "./dom.js";
import { reportLines } from "./report.js";

const MAX_SENT = 7_000_000; // Bytes. Jupyter drops the connection at 10 MB.
const TOO_LARGE = "That is too large for a form: the limit is 7 MB.";
const BOX = { spellcheck: false, wrap: "off", autocapitalize: "off" };

const fits = (value) => new Blob([JSON.stringify(value)]).size <= MAX_SENT;

function fieldControl({ label, placeholder, options, multiline }) {
  if (multiline) return make("textarea", "", { ...BOX, placeholder, rows: 10 });
  if (options.length) return menu(label, options.map((option) => [option]));
  return make("input", "", { placeholder });
}

// `showFilms(films, input, reopened)` puts a player under the form.
export function form({ prompt, text, fields, button: action, slow }, host, showFilms) {
  const typed = host.typed.get() ?? {};
  let uploaded = typed.uploaded; // The name of the file that the box holds, until it is edited.
  let source = typed.source; // "box" or "path", whichever was last sent. Null once the form is edited.
  let slowReport = typed.report; // Kept, since only the reader's own click should run their program.
  let answered; // The input that the result on show belongs to.
  let asking; // Stops the request that is under way.

  const pasted = make("textarea", "", { ...BOX, placeholder: prompt, ariaLabel: prompt });
  Object.assign(pasted, { value: typed.text ?? text, rows: Math.max(5, text.split("\n").length) });
  const path = make("input", "", { type: "text", placeholder: "inputs/mine.txt", ariaLabel: "Path of a file" });
  path.value = typed.path ?? "";
  const controls = fields.map(fieldControl);
  for (const [n, control] of controls.entries()) control.value = typed.fields?.[n] ?? control.value;
  const picker = make("input", "", { type: "file", hidden: true, onchange: upload });
  const use = button(action, () => submit(fromEither()));
  use.className = "aoc-main";
  const usePath = button("Open this file", () => submit(fromPath()));
  const stop = button("Stop", () => {
    asking.abort();
    use.focus();
  });
  stop.hidden = true;
  const note = make("p", "aoc-note", { ariaLive: "polite" });
  const stale = make("p", "aoc-note", { hidden: true }, "You have edited the form since the result below.");
  const report = make("pre", "aoc-report tex2jax_ignore mathjax_ignore", { role: "status" });
  const element = make("div", "aoc-form", {},
    make("div", "aoc-bar", {}, ...fields.map(({ label }, n) => labelled(label, controls[n]))), pasted,
    make("div", "aoc-bar", {}, use, stop, button("Upload a file", () => picker.click()), picker,
      ...(host.inNotebook ? [path, usePath] : [])), note, stale, report);

  const values = () => controls.map((control) => control.value);
  const fromBox = () => ({ text: pasted.value, name: uploaded, fields: values() });
  const fromPath = () => ({ path: path.value, fields: values() });
  const fromEither = () => (path.value && !pasted.value.trim() ? fromPath() : fromBox());

  function markStale() {
    const sameSource = answered?.path === undefined ? answered?.text === pasted.value : source === "path" && answered.path === path.value;
    stale.hidden = !answered || (sameSource && values().every((value, n) => value === answered.fields[n]));
  }

  function keep() {
    const all = { text: pasted.value, uploaded, path: path.value, fields: values(), source, report: slowReport };
    if (fits(all)) host.typed.set(all);
  }

  function edited() {
    [source, slowReport] = [null, undefined];
    markStale();
    keep();
  }

  // After Run All. Earlier releases kept no `source`.
  function answerAgain() {
    const input = { path: fromPath, box: fromBox }[source]?.() ?? fromEither();
    if (slowReport) show({ input, report: slowReport, films: [] });
    else if (!slow && (source || (source === undefined && (typed.text || typed.path)))) submit(input);
  }

  element.oninput = ({ target }) => {
    if (target === pasted) uploaded = undefined;
    if (target !== picker) edited();
  };

  async function upload() {
    const [file] = picker.files;
    picker.value = ""; // Or the same file, chosen again, would be no change.
    if (!file) return;
    if (file.size > MAX_SENT) return say(note, TOO_LARGE);
    const program = /\.pyw?$/i.test(file.name) && controls.find((control) => control.matches("textarea"));
    try {
      (program || pasted).value = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      return say(note, `${file.name} is not UTF-8 text. Save it as UTF-8.`);
    }
    if (!program) uploaded = file.name;
    edited();
    if (slow) say(note, `${file.name} is now your ${program ? "program" : "input"}. Press “${action}”.`);
    else submit(fromBox());
  }

  // The result on show stays until there is another, since Python may not be there to give one.
  async function submit(input) {
    if (!fits(input)) return say(note, TOO_LARGE);
    source = "path" in input ? "path" : "box";
    if (slow) asking?.abort();
    const mine = new AbortController(), tell = (words) => asking === mine && say(note, words);
    asking = mine;
    [element.ariaBusy, stop.hidden] = [true, !slow];
    tell("Working…");
    const reply = await host.ask({ input, keep: true }, tell, mine.signal);
    if (asking !== mine) return;
    [element.ariaBusy, stop.hidden] = [false, true];
    tell(reply.error ?? "");
    if (reply.error) return;
    show(reply);
    slowReport = slow && stale.hidden ? reply.report : undefined;
    keep();
  }

  function show(reply, reopened = false) {
    answered = reply.input;
    markStale();
    report.replaceChildren(...reportLines(reply.report));
    showFilms(reply.films, answered, reopened);
  }

  // Says whether it has used the key.
  function onKey({ key, shiftKey, target }) {
    if (key !== "Enter" || !element.contains(target)) return false;
    if (target.matches("textarea") && !shiftKey) return false;
    if (target === path) usePath.click();
    else if (target === pasted) use.click();
    else if (controls.includes(target)) (answered?.path ? usePath : use).click();
    else return false;
    return true;
  }

  return { element, show, answerAgain, onKey };
}
