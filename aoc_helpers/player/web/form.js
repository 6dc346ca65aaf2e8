// A form for the reader's own puzzle. Python reads it, and writes every answer.
import { button, labelled, make, menu, say } from "./dom.js";

const MAX_SENT = 7_000_000; // Jupyter drops the connection at 10 MB, and base64 adds a third.

// `showFilms(films, input)` puts a player under the form.
export function form({ prompt, text, fields }, host, showFilms) {
  const typed = host.typed.get();
  const pasted = make("textarea", "", { placeholder: prompt, ariaLabel: prompt, spellcheck: false, wrap: "off" });
  Object.assign(pasted, { value: typed.text ?? text, rows: Math.max(5, text.split("\n").length) });
  const path = make("input", "", { type: "text", placeholder: "inputs/mine.txt", ariaLabel: "Path of a file" });
  path.value = typed.path ?? "";
  const controls = fields.map(({ label, placeholder, options }, n) => {
    const control = options.length ? menu(label, options.map((o) => [o])) : make("input", "", { placeholder });
    control.value = typed.fields?.[n] ?? control.value;
    return control;
  });
  const picker = make("input", "", { type: "file", hidden: true, onchange: upload });
  const report = make("pre", "aoc-report tex2jax_ignore mathjax_ignore", { role: "status" });
  const stale = make("p", "aoc-note", { hidden: true }, "You have edited the form since the result below.");
  const useText = button("Use this text", "Use this text", () => submit({ text: pasted.value }));
  const usePath = button("Open this file", "Open this file", () => submit({ path: path.value }));
  const element = make("div", "aoc-form", {},
    make("div", "aoc-bar", {}, ...fields.map(({ label }, n) => labelled(label, controls[n]))), pasted,
    make("div", "aoc-bar", {}, useText, button("Upload a file", "Upload a file", () => picker.click()), picker,
      ...(host.opensPaths ? [path, usePath] : [])), stale, report);
  const values = () => controls.map((control) => control.value);
  let requests = 0, source;

  element.oninput = ({ target }) => {
    if (target === picker) return;
    stale.hidden = !report.textContent;
    if (pasted.value.length < MAX_SENT) host.typed.set({ text: pasted.value, path: path.value, fields: values() });
  };

  function upload() {
    const [file] = picker.files, reader = new FileReader();
    reader.onload = () => submit({ name: file.name, upload: reader.result.split("base64,")[1] ?? "" });
    if (file) reader.readAsDataURL(file.slice(0, MAX_SENT + 1));
    picker.value = ""; // Or the same file, chosen again, would be no change.
  }

  async function submit(given) {
    const request = ++requests, tell = (text) => request === requests && say(report, text);
    const input = { ...given, fields: values() };
    source = given;
    show({ report: "Working…" });
    if (new Blob([JSON.stringify(input)]).size > (given.upload ? (MAX_SENT * 4) / 3 : MAX_SENT)) {
      return tell("⚠ That is too large for a form: the limit is 7 MB.");
    }
    const reply = await host.ask({ input, keep: true }, tell);
    if (request === requests) show(reply, input);
  }

  function show(reply, input) {
    stale.hidden = true;
    say(report, reply.error ?? reply.report);
    showFilms(reply.films ?? [], input);
  }

  // Says whether it has used the key.
  function onKey({ key, shiftKey, target }) {
    if (key !== "Enter" || !element.contains(target)) return false;
    if (target === path) usePath.click();
    else if (controls.includes(target)) submit(source?.upload || source?.path ? source : { text: pasted.value });
    else if (target === pasted && shiftKey) useText.click();
    else return false;
    return true;
  }

  return { element, show, onKey };
}
