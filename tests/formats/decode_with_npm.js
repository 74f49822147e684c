// Reads a JSON list of fumens and prints their pages, in the form of tests/data/fumen.jsonl.
const { decoder } = require("tetris-fumen");

const ROTATIONS = { spawn: "0", right: "R", reverse: "2", left: "L" };

function row(field, y) {
  return Array.from({ length: 10 }, (_, x) => field.at(x, y)).join("").replaceAll("_", ".");
}

function describe(page) {
  const { field } = page;
  const rows = Array.from({ length: 23 }, (_, y) => row(field, 22 - y));
  while (rows[0] === "..........") rows.shift();
  const piece = page.operation && {
    type: page.operation.type,
    rotation: ROTATIONS[page.operation.rotation],
    cells: page.mino().positions().map(({ x, y }) => [x, y])
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]),
  };
  const { comment, flags } = page;
  return { field: rows, garbage: row(field, -1), piece: piece ?? null, comment, flags };
}

const fumens = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(fumens.map((text) => decoder.decode(text).map(describe))));
