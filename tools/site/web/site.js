// Brings a page to life. Its players work at once, while its Python and its editors load.
import { unpack } from "../../../aoc_helpers/player/web/canvas.js";
import { bytes, say } from "../../../aoc_helpers/player/web/dom.js";
import { codeCell } from "./cell.js";
import { exercise } from "./exercise.js";
import { connect } from "./python.js";
import { openShared } from "./shared.js";

const main = document.querySelector("main"), { name, setUp, download } = main.dataset;
const notice = document.querySelector("#no-python"), meter = document.querySelector("#loading");
const book = { name, setUp, python: connect(setUp, +download, showState) };
const exercises = [], followers = [];

function showState({ loading, percent, missing, retry }) {
  main.dataset.python = missing ? "missing" : loading ? "loading" : "ready";
  meter.hidden = !loading;
  meter.control.value = percent ?? 0;
  say(meter.querySelector("span"), loading ?? "");
  notice.hidden = !missing;
  say(notice.querySelector("span"), missing ?? "");
  Object.assign(notice.querySelector("button"), { hidden: !retry, onclick: () => location.reload() });
}

// A cell that uses the reader's code runs again when that has changed. If not, their game carries on.
function follower(cell, earlier, stubs) {
  let shown = JSON.stringify(stubs);
  return async () => {
    if (shown === JSON.stringify(earlier())) return;
    shown = JSON.stringify(earlier());
    if (!(await cell.run([...earlier(), cell.source], () => {}))) shown = undefined;
  };
}

function updateFollowers() {
  for (const update of followers) update();
}

async function openCells() {
  await unpack(bytes(document.querySelector("#tiles").textContent));
  for (const element of main.querySelectorAll(".cell")) {
    const cell = codeCell(element, book), above = [...exercises], follows = "follows" in element.dataset;
    const earlier = () => above.map(({ code }) => code.ran), stubs = above.map(({ stub }) => stub);
    await cell.open(follows ? stubs : []);
    if (follows) followers.push(follower(cell, earlier, stubs));
    if (element.dataset.exercise) exercises.push(exercise(cell, book, earlier, updateFollowers));
  }
  // The players have moved the sections. After a reload the browser restores the place by itself.
  const arrived = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (arrived) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

async function openEditors() {
  try {
    const { newEditor } = await import("./python/editor.js");
    for (const each of exercises) each.edit(newEditor);
  } catch (error) {
    await started; // Or its news would replace this.
    showState({ missing: `The editor could not be loaded (${error.message}). Try again.`, retry: true });
  }
}

const started = main.querySelector("[data-packed], [data-exercise], #shared") && book.python.start();
await openCells();
if (main.querySelector("#shared")) openShared(main.querySelector("#shared"), book.python);
if (exercises.length && book.python.possible) await openEditors();
await started;
if (main.dataset.python === "ready") updateFollowers(); // With the code from last time.
