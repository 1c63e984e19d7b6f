import { expect, it } from "vitest";
import { cellsOf } from "../../../test/fixtures/layout.ts";
import { rule, text } from "../../../test/fixtures/pdf.ts";
import { reportTable, unwrapped } from "../../../test/fixtures/report-table.ts";

const TITLES = ["Option", "Effect"];
const ruleAt = (y) => rule([66, y, 546, y]);

it.each([
  ["wide", 200],
  ["narrow", 130],
])("keeps the rows of groups that rules part, with a %s column of labels", (_, x) => {
  const group = (name) => [
    [`-${name}out`, "Names the file"],
    [`-${name}gff`, "Names the file for predictions in the other format"],
    [`-${name}tab`, "Prints a table"],
    [`-${name}sum`, "Adds checksums"],
  ];
  const rows = [TITLES, ...["in", "lo", "hi"].flatMap(group)];
  const rules = [0, 1, 5, 9, 13].map((at) => ruleAt(200 + 15 * at));
  expect(cellsOf([reportTable(rows, { xs: [72, x], padding: 1 }), rules])).toEqual([rows]);
});

it("keeps the wrapped rows of such groups", () => {
  const group = (name) =>
    ["E", "F", "P"].map((key) => [`-${name}${key}`, ["Stops after the stage of that name and prints", "what it has."]]);
  const rows = [TITLES, ...["a", "b", "c"].flatMap(group)];
  const rules = [200, 215, 299, 383, 467].map(ruleAt);
  expect(cellsOf([reportTable(rows, { xs: [72, 130], padding: 1 }), rules])).toEqual([unwrapped(rows)]);
});

it("keeps rows apart whose labels are in lower case, under one that is not", () => {
  const rows = [
    ["Key", "Action"],
    ["SPC", "next page"],
    ["n", "next section"],
    ["p", "previous section"],
    ["q", "quit the viewer"],
  ];
  const lines = rows.map((row, at) => row.map((cell, column) => text(cell, { x: 72 + 60 * column, y: 200 + 13 * at })));
  expect(cellsOf([lines, ruleAt(203)])).toEqual([rows]);
});

it("parts two records between rules whose labels are both in lower case", () => {
  const rows = [
    ["Operation", "Bytes", "Words"],
    ...["add", "sub", "mul", "div", "min", "max"].map((name, at) => [name, `${at + 1}`, `${at + 3}`]),
  ];
  const columns = [72, 200, 300].map((x, column) =>
    text(
      rows.map((row) => row[column]),
      { x, y: 211, leading: 15 },
    ),
  );
  expect(cellsOf([columns, [0, 1, 3, 5, 7].map((at) => ruleAt(200 + 15 * at))])).toEqual([rows]);
});

it.each([true, false])("starts a row where a column's text resumes after a blank line (ruled: %s)", (isRuled) => {
  const lines = [
    ["Type", "Method", "Description"],
    ["Linear", "ML", "The classical model, which is found by"],
    ["", "", "the usual means"],
    ["", "quasi", "The same mean, with the variance found"],
    ["", "", "from the data"],
    ["Mixed", "ML", "Two models, one of them for the zeros"],
    ["Other", "ML", "Any model that the user has written"],
  ];
  const page = [
    [0, 1, 2].map((column) =>
      lines.map((line, at) => (line[column] ? text(line[column], { x: 72 + 70 * column, y: 211 + 14 * at }) : [])),
    ),
    (isRuled ? [0, 1, 5, 6, 7] : [0, 1, 7]).map((at) => ruleAt(200 + 14 * at)),
  ];
  expect(cellsOf(page)[0].map((row) => row[1])).toEqual(["Method", "ML", "quasi", "ML", "ML"]);
});
