import { expect, it } from "vitest";
import { cellsOf, kindsOf, markdownOf, paragraph, tablesOf } from "../../../test/fixtures/layout.ts";
import { box, raw, rule, table, text, times } from "../../../test/fixtures/pdf.ts";

const CELLS = [
  ["Item", "Size", "Price"],
  ["Tea", "", "3.50"],
  ["Coffee", "Large", "4.00"],
];

it("writes a ruled table as a pipe table, with its empty cell", () => {
  expect(markdownOf(table(CELLS, { y: 200 }))).toBe(
    "| Item | Size | Price |\n| --- | --- | --- |\n| Tea |  | 3.50 |\n| Coffee | Large | 4.00 |",
  );
});

it("merges cells where a rule is left out", () => {
  const level = [200, 240, 260, 280].map((y) => rule([72, y, 372, y]));
  const upright = [72, 172, 372].map((x) => rule([x, 200, x, 280]));
  const cells = [
    ["Region", 77, 224],
    ["Sales", 258, 214],
    ["2022", 177, 234],
    ["2023", 277, 234],
    ["North", 77, 254],
    ["10", 177, 254],
    ["12", 277, 254],
    ["South", 77, 274],
    ["7", 177, 274],
    ["9", 277, 274],
  ];
  const page = [
    level,
    upright,
    rule([172, 220, 372, 220]),
    rule([272, 220, 272, 280]),
    cells.map(([words, x, y]) => text(words, { x, y })),
  ];
  expect(markdownOf(page).split("\n").slice(1, 4)).toEqual([
    '<tr><th rowspan="2">Region</th><th colspan="2">Sales</th></tr>',
    "<tr><th>2022</th><th>2023</th></tr>",
    "<tr><td>North</td><td>10</td><td>12</td></tr>",
  ]);
});

it("keeps the lines of a wrapped cell together", () => {
  const cells = [
    ["Term", "Meaning"],
    ["Lien", "A right to keep\nwhat is held"],
    ["Writ", "An order"],
  ];
  expect(cellsOf(table(cells, { y: 200, rowHeight: 60 }))[0][1]).toEqual(["Lien", "A right to keep what is held"]);
});

it("does not take the frame of a page for a table", () => {
  const frame = [rule([20, 100, 600, 100]), rule([20, 740, 600, 740]), rule([560, 60, 560, 780])];
  const page = [
    frame,
    paragraph("First", { y: 150 }),
    paragraph("Second", { y: 250 }),
    text("Tab", { x: 575, y: 200, angle: -90 }),
  ];
  expect(kindsOf(page)).not.toContain("table");
});

it("reads a grid of dotted rules", () => {
  const dot = (x: number, y: number) => box([x, y, x + 0.75, y + 0.75]);
  const level = [200, 220, 240].map((y) => times(147, (at) => dot(72 + 1.5 * at, y)));
  const upright = [72, 182, 292].map((x) => times(27, (at) => dot(x, 200 + 1.5 * at)));
  const cells = [
    ["Name", "Signature"],
    ["Witness", ""],
  ];
  expect(cellsOf([level, upright, table(cells, { y: 200, ruled: false })])).toEqual([cells]);
});

it("keeps the rest of a cell from the page before in one row", () => {
  const level = [200, 250, 270, 290].map((y) => rule([72, y, 372, y]));
  const upright = [72, 172, 372].map((x) => rule([x, 200, x, 290]));
  const records = [
    ["Fire", "Cut the grass"],
    ["Theft", "Lock the gates"],
  ];
  const rest = text(["and raise the banks", "on both sides of", "the river"], { x: 177, y: 214 });
  const page = [level, upright, rest, table(records, { y: 250, columnWidth: 100, ruled: false, bold: false })];
  expect(cellsOf(page)).toEqual([[["", "and raise the banks on both sides of the river"], ...records]]);
});

/** Rules at these heights and places, and text at [x, y] in the order of painting. */
const ruled = (ys: number[], xs: number[], cells: [string | string[], number, number][]) => [
  ys.map((y) => rule([xs[0], y, xs.at(-1), y])),
  xs.map((x) => rule([x, ys[0], x, ys.at(-1)])),
  cells.map(([words, x, y]) => text(words, { x, y, leading: 14 })),
];

it("gives a row to each of several values in one ruled cell", () => {
  const cells = [
    [["Volts", "Heat", "Gain"], 214],
    [["1.5", ["0", "25"], ["15.6", "15.4"]], 234],
    [["4.0", ["0", "25"], ["15.7", "15.1"]], 274],
    [["6.5", ["0", "25"], ["15.8", "15.2"]], 314],
  ].flatMap(([row, y]) => row.map((words, at) => [words, 77 + 100 * at, y]));
  const [rows] = cellsOf(ruled([200, 220, 260, 300, 340], [72, 172, 272, 372], cells));
  expect(rows.slice(1, 3)).toEqual([
    ["1.5", "0", "15.6"],
    ["", "25", "15.4"],
  ]);
});

it("keeps a ruled column when a title stands over the blank paper beside its rule", () => {
  const cells = ["Class", "Line", "Title"].flatMap((name, at) => [
    [name, 77, 234 + 50 * at],
    ["Border", 177, 234 + 50 * at],
    [["Draws a", "thin line", "all round"], 277, 234 + 50 * at],
  ]);
  const frame = [rule([72, 200, 372, 200]), rule([72, 200, 72, 220]), rule([372, 200, 372, 220])];
  const page = [ruled([220, 270, 320, 370], [72, 172, 272, 372], cells), frame, text("BORDERS", { x: 255, y: 214 })];
  expect(cellsOf(page)[0].at(-1)).toEqual(["Title", "Border", "Draws a thin line all round"]);
});

it("keeps labels with their ticks where no rule parts the labels", () => {
  const labels = ["Fortran", "Parallel", "Legacy", "Debug"];
  const page = [
    ruled(
      [200, 214, 270],
      [72, 172, 222, 272],
      [
        ["Option", 77, 211],
        ["One", 177, 211],
        ["Two", 227, 211],
      ],
    ),
    [228, 242, 256].map((y) => rule([172, y, 272, y])),
    labels.map((label, at) => [
      text(label, { x: 77, y: 225 + 14 * at }),
      text("x", { x: 177 + 50 * (at % 2), y: 225 + 14 * at }),
    ]),
  ];
  expect(
    cellsOf(page)[0]
      .slice(1)
      .map(([label]) => label),
  ).toEqual(labels);
});

it("reads two ruled rows whose cells wrap", () => {
  const cells = [
    ["Expand", 77, 221],
    [["Opens the whole tree from the", "node that is chosen"], 177, 214],
    [["show raw", "or cooked"], 77, 254],
    [["Switches between the two", "ways to show a value"], 177, 254],
  ];
  expect(cellsOf(ruled([200, 240, 280], [72, 172, 372], cells))).toEqual([
    [
      ["Expand", "Opens the whole tree from the node that is chosen"],
      ["show raw or cooked", "Switches between the two ways to show a value"],
    ],
  ]);
});

it("keeps a column that few rows fill, between two rules that are far apart", () => {
  const records = times(16, (at) => [`Item ${at}`, "10", at < 4 ? "20" : "", "30"]);
  const cells = [["Item", "Gross", "Net", "Later"], ...records].flatMap((row, at) =>
    row.flatMap((words, column) => (words ? [[words, [77, 177, 227, 277][column], 211 + 14 * at]] : [])),
  );
  expect(cellsOf(ruled([200, 214, 440], [72, 172, 272, 372], cells))[0].slice(1)).toEqual(records);
});

it("takes boxes that arrows join for a diagram", () => {
  const framed = (words, [left, top, right, bottom]) => [
    raw(`${left} ${792 - bottom} ${right - left} ${bottom - top} re S`),
    text(words, { x: left + 6, y: top + 18 }),
  ];
  const arrow = (x, y) => raw(`${x} ${792 - y} m ${x - 4} ${800 - y} l ${x + 4} ${800 - y} l f`);
  const boxes = [
    framed("Application layer over both of the drivers", [70, 200, 400, 230]),
    ["Kernel", "Queue", "Driver"].map((name, at) => framed(name, [100 + 100 * at, 230, 200 + 100 * at, 260])),
    framed("Cache of the pages last read", [100, 260, 300, 290]),
    framed("Network", [300, 260, 400, 290]),
    framed("Hardware that all of these parts share", [100, 290, 440, 320]),
  ];
  expect(tablesOf(boxes)).toHaveLength(1);
  expect(tablesOf([boxes, [180, 280, 380].map((x) => arrow(x, 260))])).toHaveLength(0);
});

it("takes a slide's title bar and side bar for no table", () => {
  const content = [
    box([0, 0, 720, 90], { fill: 0xffe000 }),
    box([0, 90, 110, 540], { fill: 0xffa030 }),
    box([110, 90, 720, 130], { fill: 0xc0c0ff }),
    text("About the display", { x: 130, y: 55, size: 24 }),
    text(["About", "Installation", "Testing"], { x: 15, y: 115, leading: 50, size: 10 }),
    text(["What it is for", "It gives visitors access to the web.", "It can show the next programme."], {
      x: 130,
      y: 115,
      leading: 50,
      size: 16,
    }),
  ];
  expect(tablesOf({ content, size: [720, 540] })).toEqual([]);
});

it("keeps a section's bold label out of the record under it, where only the values have a rule between", () => {
  const rows = [
    ["Step", "Bytes", "Words"],
    ["Load", "3", "4"],
    ["Sums", "", ""],
    ["Add", "1", "2"],
    ["Halve", "5", "6"],
  ];
  const page = [
    [0, 1, 2, 3, 4, 5].map((at) => rule([at === 3 ? 172 : 72, 200 + 20 * at, 372, 200 + 20 * at])),
    [72, 172, 272, 372].map((x) => rule([x, 200, x, 300])),
    rows.map((row, at) =>
      row.map((cell, column) => text(cell, { x: 77 + 100 * column, y: 214 + 20 * at, bold: at === 0 || at === 2 })),
    ),
  ];
  expect(cellsOf(page)).toEqual([rows]);
});
