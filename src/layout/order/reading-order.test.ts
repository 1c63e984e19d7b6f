import { expect, it } from "vitest";
import {
  cellsOf,
  markdownOf,
  paragraph,
  paragraphLines,
  paragraphText,
  rows,
  textsOf,
} from "../../../test/fixtures/layout.ts";
import { text, times } from "../../../test/fixtures/pdf.ts";

const NAMES = ["First", "Second", "Third"];

it("reads a title and then each of three columns, in whatever order they were painted", () => {
  const columns = NAMES.map((name, at) => paragraph(name, { x: 40 + 185 * at, y: 200, size: 9 }));
  const title = text("A title that runs across all three of the columns", { x: 100, y: 160, size: 18 });
  const expected = ["A title that runs across all three of the columns", ...NAMES.map(paragraphText)];
  expect(textsOf([title, columns])).toEqual(expected);
  expect(textsOf([columns.toReversed(), title])).toEqual(expected);
});

it("finds columns that were painted line by line across the page", () => {
  const lines = times(4, (at) =>
    ["First", "Second"].map((name, side) => text(paragraphLines(name)[at], { x: 72 + 250 * side, y: 200 + 14 * at })),
  );
  expect(textsOf(lines)).toEqual(["First", "Second"].map(paragraphText));
});

it("finishes one band of columns before the next", () => {
  const band = (y: number, names: string[]) => names.map((name, side) => paragraph(name, { x: 72 + 250 * side, y }));
  expect(textsOf([band(200, ["A", "B"]), band(320, ["C", "D"])])).toEqual([..."ABCD"].map(paragraphText));
});

it("keeps columns of prose out of the table under them", () => {
  const figures = [
    ["Region", "Orders", "Sent", "Change"],
    ...["North", "South", "East", "West"].map((name) => [name, "4,182", "4,051", "6.1%"]),
  ];
  const page = [
    paragraph("First", { y: 120 }),
    paragraph("Second", { x: 322, y: 120 }),
    text("Results", { y: 200, size: 14, bold: true }),
    rows(226, figures),
  ];
  expect(textsOf(page).slice(0, 3)).toEqual([paragraphText("First"), paragraphText("Second"), "Results"]);
  expect(cellsOf(page)).toEqual([figures]);
});

it.each([90, 180, 270])("reads a page that is turned by %i degrees", (rotate) => {
  const content = [paragraph("First", { y: 200 }), paragraph("Second", { x: 322, y: 200 })];
  expect(textsOf({ content, rotate })).toEqual(["First", "Second"].map(paragraphText));
});

it("puts sideways text and a watermark after the page's own", () => {
  const page = [
    text("Copy 7", { x: 30, y: 400, angle: 90 }),
    text("DRAFT", { x: 100, y: 300, size: 60, angle: 40, color: 0xcccccc }),
    paragraph("First", { y: 200 }),
  ];
  expect(textsOf(page)).toEqual([paragraphText("First"), "Copy 7", "DRAFT"]);
});

it("reads a sentence on into the next column, and the footnote after it", () => {
  const page = [
    text(paragraphLines("First").slice(0, 3), { y: 600 }),
    text("1 A note in small print at the foot.", { y: 680, size: 8 }),
    text(
      [
        "when the next column took it over and",
        "went on for about as long again until it",
        "had said all that there was to be said.",
      ],
      { x: 322, y: 600 },
    ),
  ];
  expect(markdownOf(page)).toMatch(
    /first of them was when the next column .* said\.\n\n1 A note in small print at the foot\.$/,
  );
});

it("reads a deeply indented line before the short one under it", () => {
  const page = [
    text("This command gives the state of the game and of your ship, as", { x: 130, y: 200 }),
    text("follows:", { y: 214 }),
  ];
  expect(textsOf(page).join(" ")).toBe("This command gives the state of the game and of your ship, as follows:");
});

it("runs a paragraph on that opens by naming a figure", () => {
  const start = ["Figure 1 shows how the parts of the whole", ...paragraphLines("First").slice(1, 3)];
  const page = [text(start, { y: 600 }), text(paragraphLines("and"), { x: 322, y: 560 })];
  expect(markdownOf(page)).toBe([...start, ...paragraphLines("and")].join(" "));
});

it("keeps a tag on its line, though it stands far to the right and is painted first", () => {
  const entry = (y: number, name: string) => [
    text("[Function]", { x: 540, y, align: "right" }),
    text(name, { y }),
    paragraph("Its text", { x: 100, y: y + 20 }),
  ];
  expect(textsOf([entry(200, "open file"), entry(300, "close file")])).toEqual(
    ["open file", "close file"].flatMap((name) => [`${name} [Function]`, paragraphText("Its text")]),
  );
});
