// The baseline: breadth-first search as a tutorial writes it, with an array for a queue and
// slides that go cell by cell. Each line of input is a JSON list of boards; each line of output
// holds their answers and the seconds that they took.

import { createInterface } from "node:readline";

const STEPS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

function solution(board) {
  const rows = board.length;
  const cols = board[0].length;
  const visited = Array.from({ length: rows }, () => new Array(cols).fill(false));
  const startRow = board.findIndex((row) => row.includes("R"));
  const startCol = board[startRow].indexOf("R");
  const queue = [[startRow, startCol, 0]];
  visited[startRow][startCol] = true;
  for (let head = 0; head < queue.length; head++) {
    const [row, col, moves] = queue[head];
    if (board[row][col] === "G") return moves;
    for (const [down, right] of STEPS) {
      let r = row;
      let c = col;
      while (
        r + down >= 0 &&
        r + down < rows &&
        c + right >= 0 &&
        c + right < cols &&
        board[r + down][c + right] !== "D"
      ) {
        r += down;
        c += right;
      }
      if (!visited[r][c]) {
        visited[r][c] = true;
        queue.push([r, c, moves + 1]);
      }
    }
  }
  return -1;
}

for await (const line of createInterface({ input: process.stdin })) {
  const boards = JSON.parse(line);
  const started = performance.now();
  const answers = boards.map(solution);
  console.log(JSON.stringify({ answers, seconds: (performance.now() - started) / 1000 }));
}
