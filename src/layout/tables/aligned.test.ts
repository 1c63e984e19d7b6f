import { describe, expect, it } from "vitest";
import { cellsOf, kindsOf, rows, tablesOf, textsOf } from "../../../test/fixtures/layout.ts";
import { box, rule, table, text, textWidth, times } from "../../../test/fixtures/pdf.ts";

const HEADER = ["", "2022", "2023"];
const RECORDS = [
  ["Revenue", "1,204", "1,380"],
  ["Cost of sales", "(610)", "(702)"],
  ["Grants", "", "15"],
  ["Profit", "594", "693"],
];

it("finds a table with no rules, and keeps a value in its column when others are missing", () => {
  expect(cellsOf(rows(200, [HEADER, ...RECORDS]))).toEqual([[HEADER, ...RECORDS]]);
});

it("keeps a currency sign with its figure, and drops leaders", () => {
  const signs = [310, 390].map((x) => text("$", { x, y: 216 }));
  const page = [
    rows(200, [HEADER, ["Revenue ..............................", "1,204", "1,380"], ...RECORDS.slice(1)]),
    signs,
  ];
  expect(cellsOf(page)[0][1]).toEqual(["Revenue", "$ 1,204", "$ 1,380"]);
});

describe("with stripes", () => {
  // As browsers print them: a box for each cell, and a sliver between two cells.
  const stripe = (y: number) =>
    [
      [70, 300],
      [300, 302],
      [302, 382],
      [382, 384],
      [384, 462],
    ].map(([left, right]) => box([left, y - 12, right, y + 4], { fill: 0xcceeff }));
  const stripes = [232, 264, 296].map(stripe);
  const body = [["Assets", "", ""], ...RECORDS, ["Total", "9", "8"]];
  const titles = ["2022", "2023"].map((year, at) =>
    text(["June 30,", year], { x: 380 + 80 * at, y: 186, align: "right", leading: 13 }),
  );
  const page = [stripes, titles, rows(216, body)];

  it("keeps the wrapped header that stands over the first stripe", () => {
    expect(cellsOf(page)).toEqual([[["", "June 30, 2022", "June 30, 2023"], ...body]]);
  });

  it("sees no figure in them", () => {
    expect(kindsOf(page)).toEqual(["table"]);
  });
});

it("spans a title over the columns that its rule does", () => {
  const page = [
    text("Year ended", { x: 400, y: 182, align: "center" }),
    rule([340, 187, 460, 187]),
    rows(200, [HEADER, ...RECORDS]),
  ];
  expect(tablesOf(page)[0]).toMatchObject({ headerRows: 2, rows: { 0: { 1: { text: "Year ended", columnSpan: 2 } } } });
});

it("joins a wrapped label to its row", () => {
  const page = rows(200, [
    HEADER,
    RECORDS[0],
    ["Costs of running the depots and"],
    ["the fleet", "(610)", "(702)"],
    RECORDS[3],
  ]);
  expect(cellsOf(page)[0][2]).toEqual(["Costs of running the depots and the fleet", "(610)", "(702)"]);
});

it("keeps two records apart between the same two rules", () => {
  const level = [188, 204, 236, 252, 268].map((y) => rule([70, y, 462, y]));
  const cells = [
    HEADER,
    ["Opening", "(8,360)", "(412)"],
    ["Movement", "354", "(55)"],
    ["Tax", "1", "2"],
    ["Closing", "3", "4"],
  ];
  expect(cellsOf([level, rows(200, cells)])).toEqual([cells]);
});

it("parts two tables at the second one's header", () => {
  expect(cellsOf([rows(200, [HEADER, ...RECORDS]), rows(296, [["", "Plan", "Actual"], ...RECORDS])])).toHaveLength(2);
});

it("reads a typed table", () => {
  const lines = [
    "Rate    Low  High",
    "-----------------",
    "0.99  1,040 1,120",
    "0.95    208   224",
    "0.90    104   112",
  ];
  expect(cellsOf(text(lines, { y: 200, monospace: true }))[0].slice(0, 2)).toEqual([
    ["Rate", "Low", "High"],
    ["0.99", "1,040", "1,120"],
  ]);
});

it("takes a captioned form between two rules for a table, though its cells are blank", () => {
  const cells = [
    ["Ion", "Rate"],
    ["Sodium", ""],
    ["Calcium", ""],
    ["Iron", ""],
  ];
  const level = [188, 254].map((y) => rule([70, y, 382, y]));
  expect(cellsOf([text("Table 2. Settling", { y: 178 }), level, rows(200, cells)])).toEqual([cells]);
});

it("takes no equation for a table", () => {
  const lines = [
    ["R = a + b", "c", "(3)"],
    ["S = d + e", "f", "(4)"],
    ["T = g + h", "i", "(5)"],
  ];
  expect(cellsOf(rows(200, lines))).toEqual([]);
});

it("gives a contents page as lines, each with its leader", () => {
  const entries = ["Preface .......... 1", "Results for 2019 .......... 14", "Index .......... 90"];
  expect(textsOf(text(entries, { y: 200 }))).toEqual(entries);
});

it("keeps each term with its text, though both are in lower case", () => {
  const terms = [
    ["next", "select the next node"],
    ["up", "select the node above"],
    ["top", "select the first node"],
  ];
  const page = terms.map((row, at) => row.map((cell, column) => text(cell, { x: 72 + 80 * column, y: 200 + 14 * at })));
  expect(cellsOf(page)).toEqual([terms]);
});

it("parts titles that stand only a space apart where each cell below starts", () => {
  const titles = ["Saccharometer", "Pure water", "Glucose solution"];
  const values = ["1", "16 ml", "12 ml"];
  const leftOf = (column: number) => 72 + textWidth([...titles.slice(0, column), ""].join(" "), { bold: true });
  const row = values.map((value, column) => text(value, { x: leftOf(column), y: 216 }));
  expect(cellsOf([text(titles.join(" "), { y: 200, bold: true }), row])).toEqual([[titles, values]]);
});

it("keeps a striped row that introduces the next ones inside its table", () => {
  const label = "Adjustments to reconcile net income to the net cash:";
  const cells = [HEADER, RECORDS[0], [label, "", ""], ...RECORDS.slice(1)];
  const stripes = [200, 232, 264].map((y) => box([70, y - 12, 462, y + 4], { fill: 0xcceeff }));
  expect(cellsOf([stripes, rows(200, cells)])).toEqual([cells]);
});

it("keeps the description under an invoice's item inside the table", () => {
  const item = (y: number, cells: string[]) => cells.map((cell, at) => text(cell, { x: [72, 110, 300, 380][at], y }));
  const page = [
    item(200, ["Pos", "Item", "Price", "Total"]),
    ["A", "B", "C", "D"].map((position, at) => item(216 + 32 * at, [position, "Turf", "3.30", "9.90"])),
    text("Delivered in rolls of three metres, as agreed in the order", { x: 110, y: 296 }),
  ];
  expect(cellsOf(page)[0].slice(-2)).toEqual([
    ["", "Delivered in rolls of three metres, as agreed in the order"],
    ["D", "Turf", "3.30", "9.90"],
  ]);
});

const leftAligned = (cells: string[][], step = 90) =>
  cells.map((row, at) => row.map((cell, column) => text(cell, { x: 72 + step * column, y: 200 + 14 * at })));

it("keeps numbered records apart, though they have no amounts", () => {
  const cells = [
    ["02", "", "AND", "Keeps shared bits"],
    ["04", "", "IOR", "Keeps all bits"],
    ["06", "", "XOR", "Keeps odd bits"],
    ["16", "1", "JDA", "Jumps"],
    ["20", "0", "LAC", "Loads"],
  ];
  expect(cellsOf(leftAligned(cells))).toEqual([cells]);
});

it("keeps short terms in lower case in rows of their own", () => {
  const cells = [
    ["tag", "a constant value"],
    ["len", "a constant"],
    ["par", "the parameters of the command"],
    ["address", "the place to test"],
    ["mask", "the bits to test"],
    ["count", "how often to poll"],
  ];
  expect(cellsOf(leftAligned(cells, 55))).toEqual([cells]);
});

it("ends a glossary at a numbered heading", () => {
  const terms = ["Block", "Mesh", "Node", "Zone", "Face"].map((term) => [term, `The ${term} is one part of a whole`]);
  const heading = [text("1.6.", { y: 280, bold: true }), text("Kinds of mesh", { x: 162, y: 280, bold: true })];
  const page = [leftAligned(terms), heading, text("There are two kinds of them", { x: 162, y: 294 })];
  expect(kindsOf(page)).toEqual(["table", "heading", "paragraph"]);
});

it("keeps each entry of a nested contents page with its page", () => {
  const numbers = ["6.1", "6.1.1", "6.2", "6.2.1", "6.3", "6.4", "6.5", "7"];
  const page = numbers.map((number, at) => {
    const [x, y] = [60 + 12 * number.length, 200 + 14 * at];
    return [
      text(number, { x, y }),
      text(`Buffers ${". ".repeat(number.length > 1 ? 50 : 0)}`, { x: x + 12 + textWidth(number), y }),
      text(`${19 + at}`, { x: 540, y, align: "right" }),
    ];
  });
  expect(textsOf(page).map((entry) => entry.replace(/ \.+/, ""))).toEqual(
    numbers.map((number, at) => `${number} Buffers ${19 + at}`),
  );
});

it("keeps a program's printout as code", () => {
  const lines = [
    "          mean std.dev.   2.5%",
    "age:LDP 1.0502   0.0585 0.9373",
    "age:NFP 0.7070   0.0622 0.5822",
    "age:SKG 1.4068   0.1359 1.1682",
  ];
  expect(kindsOf(text(lines, { y: 200, monospace: true }))).toEqual(["code"]);
});

it.each([
  ["a paragraph", "The fall in revenue in the second quarter and the first six months was due to lower", "sales."],
  ["a note and the page's number", "(1)    Excludes costs.", "18"],
])("leaves %s out of a table that has rules as long as the page's last", (_, note, last) => {
  const cells = [HEADER, ...RECORDS].map((row, at) => [...row, `${2024 + at}`]);
  const page = [
    [204, 220, 236, 252, 305].map((y) => rule([72, y, 545, y])),
    rows(200, cells),
    text(note, { y: 283 }),
    text(last, { x: last === "18" ? 302 : 72, y: 297 }),
  ];
  expect(cellsOf(page)).toEqual([cells]);
});

it("keeps two amounts in two cells, though one juts into the next column", () => {
  const records = ["Sales", "Costs", "Taxes", "Rent"].map((label) => [label, "3,237", "8,648"]);
  const signs = [344, 396].map((x) => text("$", { x, y: 216 }));
  const shares = [text("Share", { y: 280 }), text("25.4 %", { x: 372, y: 280 }), text("31.2 %", { x: 430, y: 280 })];
  const page = [rows(200, [HEADER, ...records]), signs, shares];
  expect(cellsOf(page)[0].at(-1)).toEqual(["Share", "25.4 %", "31.2 %"]);
});

it("keeps figures that pile up over the first label in rows of their own", () => {
  const cells = [
    ["", "324", "891"],
    ["", "608", "100"],
    ["", "17", "45"],
    ["Total", "949", "1,036"],
    ["Mean", "316", "345"],
  ];
  expect(cellsOf(rows(200, cells))).toEqual([cells]);
});

it("takes equations that line up for no table, and a table of test results for one", () => {
  const aligned = (lines) =>
    lines.map((cells, row) => cells.map((cell, at) => text(cell, { x: 150 + 70 * at, y: 200 + 18 * row })));
  expect(
    cellsOf(
      aligned([
        ["i", "=", "ys + x + 1"],
        ["x", "=", "(i - 1) / s"],
        ["y", "=", "(i - 1) * s"],
      ]),
    ),
  ).toEqual([]);
  const results = [
    ["A", "12.5", "13.1", "p = 0.03"],
    ["B", "11.0", "10.4", "p = 0.20"],
    ["C", "9.7", "12.2", "p = 0.01"],
  ];
  expect(cellsOf(aligned(results))).toEqual([results]);
});

it("keeps the last line of a loosely set last cell", () => {
  const terms = [
    ["Draft", "Not yet sent to anyone"],
    ["Open", "Sent and still unpaid"],
    ["Closed", "Paid in full, or else written"],
  ];
  const page = terms.map(([term, meaning], at) => [
    text(term, { y: 200 + 26 * at, monospace: true }),
    text(meaning, { x: 160, y: 200 + 26 * at }),
  ]);
  expect(cellsOf([page, text("off as lost", { x: 160, y: 269 })])[0].at(-1)).toEqual([
    "Closed",
    "Paid in full, or else written off as lost",
  ]);
});

it("finds two columns under bold titles, though their labels are numbers", () => {
  const pins = [
    ["Pin", "Meaning"],
    ["1", "Up"],
    ["2", "Down"],
    ["3", "Fire button"],
  ];
  expect(cellsOf(table(pins, { y: 200, ruled: false }))).toEqual([pins]);
});

it("keeps rows apart whose labels start in lower case from the first on", () => {
  const calls = [
    ["Call", "Type", "Cost"],
    ["get", "Item", "Low"],
    ["*it", "Item", "Low"],
    ["size", "Count", "High"],
  ];
  expect(cellsOf(table(calls, { y: 200, ruled: false, rowHeight: 14 }))).toEqual([calls]);
});

it.each([
  ["numbered formulas", ["(6)", "(7)", "(8)"], 0],
  ["a section's formulas", ["(2.9)", "(2.10)", "(2.11)"], 0],
  ["losses", ["(6)", "(9)", "(8)"], 1],
  ["losses with decimals", ["(12.3)", "(4.4)", "(0.5)"], 1],
])("takes %s that end in %j for %i tables", (_, numbers, count) => {
  const records = ["min cx", "Ax < b", "x > 0"].map((label, at) => [label, numbers[at]]);
  expect(cellsOf(rows(200, records))).toHaveLength(count);
});

it("knows the titles of column groups by the titles that recur under them", () => {
  const centred = (y, cells, x, step) => cells.map((cell, at) => text(cell, { x: x + step * at, y, align: "center" }));
  const records = ["North", "South", "East"].map((label, at) => [
    text(label, { y: 236 + 16 * at }),
    centred(
      236 + 16 * at,
      times(6, (column) => `${at + 1}.${column}`),
      200,
      60,
    ),
  ]);
  const head = [
    centred(200, ["May", "June"], 260, 180),
    centred(216, ["Low", "Mean", "High", "Low", "Mean", "High"], 200, 60),
  ];
  expect(tablesOf([head, records])[0].rows[0].slice(1)).toEqual([
    { text: "May", columnSpan: 3 },
    { text: "June", columnSpan: 3 },
  ]);
});

it("leaves a caption that stands close under a table out of its last cell", () => {
  const cells = [
    ["Slot", "Count", "Description"],
    ["name", "1", "The simple name of the field"],
    ["type", "2", "The type of the message"],
  ];
  const page = [
    cells.map((row, at) => row.map((cell, column) => text(cell, { x: 72 + 70 * column, y: 200 + 14 * at }))),
    text("Table 7. The slots", { x: 220, y: 242 }),
  ];
  expect(kindsOf(page)).toEqual(["table", "paragraph"]);
});
