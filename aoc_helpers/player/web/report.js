// Python's reports are laid out for a terminal. On a narrow screen their sentences should flow,
// and their maps and quoted lines should not wrap at all.
import { make } from "./dom.js";

const TERMINAL_WIDTH = 88; // As in checker/judgement.py.

// Did this sentence run on to the next line only for want of room?
function runsOn(line, next) {
  const [word] = next.split(" ");
  return /^\S+ /.test(line) && word !== "" && line.length <= TERMINAL_WIDTH && `${line} ${word}`.length > TERMINAL_WIDTH;
}

export function reportLines(text) {
  const lines = text.split("\n");
  return lines.flatMap((line, n) => {
    const shown = line.startsWith("    ") ? make("span", "aoc-unwrapped", {}, line) : line;
    if (n + 1 === lines.length) return [shown];
    return [shown, runsOn(line, lines[n + 1]) ? " " : "\n"];
  });
}
