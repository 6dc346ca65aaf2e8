// A code cell's outputs: those that the page was built with, or new ones from Python.
import { unpack } from "../../../aoc_helpers/player/web/canvas.js";
import { bytes, make } from "../../../aoc_helpers/player/web/dom.js";
import { storage } from "../../../aoc_helpers/player/web/mount.js";
import { mountInPage } from "../../../aoc_helpers/player/web/page.js";
import { reportLines } from "../../../aoc_helpers/player/web/report.js";
import { linkTo } from "./shared.js";

// `book` has the page's `python`, its `setUp` cell and its `name`.
export function codeCell(element, book) {
  const outputs = element.querySelector(".outputs"), { source } = element.dataset;
  let closers = [], runs = 0;

  async function play(box, packed, request) {
    const ask = (question, tell, signal) => book.python.ask({ ...request, question }, tell, signal);
    const opening = await unpack(bytes(packed));
    const typed = storage(`site ${book.name} ${(opening.form ?? opening.playground)?.key}`);
    closers.push(await mountInPage(box, { opening, ask, typed, linkTo }));
  }

  // Its players were built on the exercises' stubs, which only a cell that follows them needs.
  async function open(stubs) {
    for (const box of outputs.querySelectorAll("[data-packed]")) {
      const { packed, output } = box.dataset;
      await play(box, packed, { cells: [book.setUp, ...stubs, source], output: +output });
    }
  }

  function clear() {
    for (const close of closers) close();
    closers = [];
    outputs.replaceChildren();
  }

  async function show(reply, request) {
    clear();
    for (const [output, { text, packed }] of (reply.outputs ?? [{ text: reply.error }]).entries()) {
      const box = packed ? make("div", "aoc-player") : make("pre", "said", { role: "status" }, ...reportLines(text));
      outputs.append(box);
      if (packed) await play(box, packed, { ...request, output });
    }
  }

  // Runs the last of `sources` after the others. Says whether it ran to its end.
  async function run(sources, tell) {
    const request = { cells: [book.setUp, ...sources] }, turn = ++runs;
    const reply = await book.python.ask(request, tell);
    if (turn === runs) await show(reply, request);
    return reply.ran;
  }

  return { element, source, open, clear, run };
}
