import { expect, it } from "vitest";
import { cellsOf, kindsOf, paragraphLines, rows } from "../../../test/fixtures/layout.ts";
import { box, raw, text } from "../../../test/fixtures/pdf.ts";

const CELLS = [
  [["Risk"], ["Cause"], ["Remedy"]],
  [
    ["Flood"],
    ["The river rises in the spring", "and the banks are too low", "to hold it"],
    ["Raise the banks on both", "sides"],
  ],
  [
    ["Fire"],
    ["Dry grass stands close to", "the sheds"],
    ["Cut it back in June and", "keep a tank of water at", "each gate"],
  ],
  [["Theft"], ["Nobody is there at night", "or on holidays"], ["Lock the gates"]],
];
const EXPECTED = [CELLS.map((row) => row.map((lines) => lines.join(" ")))];

/** Cell by cell, as word processors and browsers paint. */
const wrapped = (isCentred = false) =>
  CELLS.map((row, at) =>
    row.map((lines, column) => {
      const drop = at === 0 ? 30 : isCentred ? 7 * (3 - lines.length) : 0;
      return text(lines, { x: [72, 150, 330][column], y: 200 + 48 * at + drop, leading: 14 });
    }),
  );

it.each([
  ["at the top", false],
  ["in the middle", true],
])("finds the rows of wrapped cells with no rules, set %s", (_, isCentred) => {
  expect(cellsOf(wrapped(isCentred))).toEqual(EXPECTED);
});

it("leaves a bold title out of the first cell", () => {
  expect(cellsOf([text("Our risks", { x: 66, y: 216, bold: true }), wrapped()])).toEqual(EXPECTED);
});

it("is not misled by highlighted lines", () => {
  const highlights = [248, 262, 296].map((y, at) => box([150, y - 9, 290 - 20 * at, y + 3], { fill: 0xffff00 }));
  expect(cellsOf([highlights, wrapped()])).toEqual(EXPECTED);
});

it("keeps a table that stands on a drawing", () => {
  const cells = [
    ["Crop", "Sown", "Reaped"],
    ["Oats", "12", "90"],
    ["Rye", "7", "41"],
    ["Flax", "3", "15"],
  ];
  const blob = (x: number) => raw(`q .9 g ${x} 480 m ${x + 90} 680 ${x + 190} 680 ${x + 220} 480 c f Q`);
  expect(cellsOf([[250, 270, 290].map(blob), rows(200, cells)])).toEqual([cells]);
});

it("takes neither footnotes nor columns that are painted line by line for a table", () => {
  const notes = ["25", "26", "27"].map((mark, at) => [
    text(mark, { y: 300 + 60 * at }),
    text(paragraphLines("A note"), { x: 100, y: 300 + 60 * at }),
  ]);
  const columns = [...paragraphLines("First"), ...paragraphLines("Second")].map((line, at) =>
    [40, 240, 430].map((x) => text(line, { x, y: 300 + 11 * at, size: 9 })),
  );
  expect([...kindsOf(notes), ...kindsOf(columns)]).not.toContain("table");
});

it("reads one record under bold titles that wrap", () => {
  const cells = [
    [
      ["Control", "name"],
      ["Control", "type"],
      ["Default", "mode"],
      ["Values", "allowed"],
    ],
    [["Lamp"], ["Digital"], ["Manual"], ["Fully on", "or off"]],
  ];
  const page = cells.map((row, at) =>
    row.map((lines, column) => text(lines, { x: 72 + 110 * column, y: 200 + 40 * at, leading: 14, bold: at === 0 })),
  );
  expect(cellsOf(page)).toEqual([cells.map((row) => row.map((lines) => lines.join(" ")))]);
});
