// Brings a page to life: its players at once, and then its Python and its editors.
import { unpack } from "../../../aoc_helpers/player/web/canvas.js";
import { bytes, say } from "../../../aoc_helpers/player/web/dom.js";
import { codeCell } from "./cell.js";
import { exercise } from "./exercise.js";
import { connect } from "./python.js";

const main = document.querySelector("main"), { name, setUp, download } = main.dataset;
const book = { name, setUp, python: connect(setUp, +download, showState) };
const notice = document.querySelector("#no-python"), meter = document.querySelector("#loading");

function showState({ loading, percent, missing, retry }) {
  main.dataset.python = missing ? "missing" : loading ? "loading" : "ready";
  meter.hidden = !loading;
  say(meter.querySelector("span"), loading ?? "");
  if (percent === undefined) meter.control.removeAttribute("value");
  else meter.control.value = percent;
  notice.hidden = !missing;
  say(notice.querySelector("span"), missing ?? "");
  notice.querySelector("button").hidden = !retry;
}

await unpack(bytes(document.querySelector("#tiles").textContent));
const exercises = [], followers = [];
const follow = () => { for (const each of followers) each(); };
for (const element of main.querySelectorAll(".cell")) {
  const cell = codeCell(element, book), above = [...exercises];
  const earlier = () => above.map(({ code }) => code.ran), stubs = above.map(({ stub }) => stub);
  const follows = "follows" in element.dataset;
  await cell.open(follows ? stubs : []);
  if (element.dataset.exercise) exercises.push({ stub: cell.source, ...exercise(cell, book, earlier, follow) });
  if (!follows) continue;
  let shown = JSON.stringify(stubs);
  followers.push(async () => {
    if (shown === JSON.stringify(earlier())) return; // Or the reader would lose their game for nothing.
    shown = JSON.stringify(earlier());
    if (!(await cell.run([...earlier(), cell.source], () => {}))) shown = undefined;
  });
}
// The players have moved the sections. After a reload the browser restores the place by itself.
const arrived = performance.getEntriesByType("navigation")[0]?.type === "navigate";
if (arrived) document.getElementById(location.hash.slice(1))?.scrollIntoView();

async function loadEditors() {
  const { newEditor } = await import("./python/editor.js");
  for (const each of exercises) each.edit(newEditor);
}

notice.querySelector("button").onclick = () => location.reload();
if (main.querySelector("[data-packed], [data-exercise]")) {
  const started = book.python.start();
  const editors = exercises.length && main.dataset.python !== "missing" && loadEditors().then(() => "", String);
  await started;
  if (main.dataset.python === "ready") follow();
  const failed = await editors;
  if (failed) showState({ missing: `The editor could not be loaded (${failed}).`, retry: true });
}
