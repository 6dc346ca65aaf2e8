// Runs precompile.py in Pyodide, and saves the library that it makes under the name given.
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.runPython(`${readFileSync("precompile.py", "utf8")}\nprecompile("/compiled.zip")`);
writeFileSync(argv[2], pyodide.FS.readFile("/compiled.zip"));
