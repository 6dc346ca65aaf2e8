// Turns an exercise's code into an editor with a Check button. The browser keeps what is typed.
import { button, make, say } from "../../../aoc_helpers/player/web/dom.js";
import { storage } from "../../../aoc_helpers/player/web/mount.js";

// As in a notebook, only the last statement is shown. A paste over the whole cell loses the check, so we add it.
const endsInCheck = (source) => source.split("\n").findLast((line) => /^\w/.test(line))?.includes(".check(");

// What the set-up of an earlier edition gave to the code that a browser has kept from it.
const ONCE_GIVEN = {
  collections: "defaultdict",
  aoc_helpers: "Answers",
  "aoc_helpers.bingo.parsing": "Game",
  "aoc_helpers.bingo.rescan": "lines",
  "aoc_helpers.warehouse.parsing": "BOX Warehouse first_move parse",
  "aoc_helpers.warehouse.rules": "WIDER cells_to_push gps shift",
};

function migrated(code, setUp, check) {
  const has = (text, name) => new RegExp(`(?<![\\w.])${name}\\b`).test(text);
  const imports = Object.entries(ONCE_GIVEN).flatMap(([module, names]) => names.split(" ")
    .filter((name) => has(code, name) && !has(setUp, name) && !code.includes(`${name} =`))
    .map((name) => `from ${module} import ${name}\n`));
  return imports.join("") + code.replace(/^\w+\.check\(\w+\)$/m, check);
}

// `earlier()` gives the code of the exercises above. `checked()` is called when this one's has run.
export function exercise(cell, book, earlier, checked) {
  const stored = storage(`site ${book.name} ${cell.element.dataset.exercise}`);
  // As in a notebook, the cells below get the code that last ran, and not a half-typed edit.
  const code = { typed: cell.source, ran: cell.source, ...stored.get() };
  const checkLine = cell.source.trimEnd().split("\n").at(-1);
  if (stored.get() && !code.edition) for (const key of ["typed", "ran"]) code[key] = migrated(code[key], book.setUp, checkLine);
  code.edition = 4;
  const keep = (changes) => stored.set(Object.assign(code, changes));
  const status = make("span", "aside"), go = button("Check", check);
  let editor, busy;

  async function check() {
    if (busy) return;
    const typed = code.typed, source = endsInCheck(typed) ? typed : `${typed}\n${checkLine}`;
    busy = go.ariaDisabled = cell.element.ariaBusy = true;
    say(status, "Working…");
    const ran = await cell.run([...earlier(), source], (text) => say(status, text));
    busy = go.ariaDisabled = cell.element.ariaBusy = false;
    say(status, typed === code.typed ? "" : "Edited since the result below.");
    if (!ran) return;
    keep({ ran: source });
    checked();
  }

  function edited(typed) {
    keep({ typed });
    if (!busy) say(status, "Not checked yet.");
  }

  function reset() {
    if (code.typed === cell.source || !confirm("Replace your code with the code that the exercise started with?")) return;
    editor.replace(cell.source);
    check();
  }

  function edit(newEditor) {
    const box = make("div", "editor"), name = `Your code for ${cell.element.dataset.exercise}`;
    const keys = make("span", "aside keys", {}, "Shift+Enter checks. Escape, then Tab, leaves the editor.");
    const bar = make("div", "exercise-bar", {}, go, button("Reset", reset), status, keys);
    cell.element.querySelector(".code").replaceWith(box, stored.warning, bar);
    editor = newEditor(box, code.typed, { name, edited, check });
    if (code.typed === cell.source) return;
    cell.clear(); // The verdict there is on the starting code.
    say(status, "Your code from last time.");
  }

  return { stub: cell.source, code, edit };
}
