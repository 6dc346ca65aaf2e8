// Warehouse robot: a recursive check, then a recursive move, on a character grid.
"use strict";
const fs = require("fs");

const STEP = { "^": [-1, 0], v: [1, 0], "<": [0, -1], ">": [0, 1] };
const WIDE = { "#": "##", O: "[]", ".": "..", "@": "@." };

// The columns that travel together with the cell at (r, c).
function columns(grid, r, c, dr) {
  if (dr !== 0 && grid[r][c] === "[") return [c, c + 1];
  if (dr !== 0 && grid[r][c] === "]") return [c - 1, c];
  return [c];
}

function canMove(grid, r, c, dr, dc) {
  if (grid[r][c] === "#") return false;
  if (grid[r][c] === ".") return true;
  return columns(grid, r, c, dr).every((x) => canMove(grid, r + dr, x + dc, dr, dc));
}

function doMove(grid, r, c, dr, dc) {
  if (grid[r][c] === ".") return;
  for (const x of columns(grid, r, c, dr)) {
    doMove(grid, r + dr, x + dc, dr, dc);
    grid[r + dr][x + dc] = grid[r][x];
    grid[r][x] = ".";
  }
}

function solve(rows, moves) {
  const grid = rows.map((row) => [...row]);
  let r = grid.findIndex((row) => row.includes("@"));
  let c = grid[r].indexOf("@");
  for (const move of moves) {
    const [dr, dc] = STEP[move];
    if (canMove(grid, r, c, dr, dc)) {
      doMove(grid, r, c, dr, dc);
      r += dr;
      c += dc;
    }
  }
  let total = 0;
  grid.forEach((row, y) =>
    row.forEach((cell, x) => {
      if (cell === "O" || cell === "[") total += 100 * y + x;
    }),
  );
  return total;
}

const text = fs.readFileSync(process.argv[2] ?? 0, "utf8");
const rows = text.split(/\r?\n/).filter((line) => line.startsWith("#"));
const moves = text.match(/[<>^v]/g) ?? [];
const wide = rows.map((row) => row.replace(/./g, (cell) => WIDE[cell]));
console.log(`Part 1: ${solve(rows, moves)}`);
console.log(`Part 2: ${solve(wide, moves)}`);
