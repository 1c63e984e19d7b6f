import { expect, it } from "vitest";
import { pagesOf, paragraph } from "../../test/fixtures/layout.ts";
import { table, text } from "../../test/fixtures/pdf.ts";
import { reportTable } from "../../test/fixtures/report-table.ts";
import { writeBlocks, writePageMarker } from "./markdown.ts";

const write = (specs) => pagesOf(specs).map(({ blocks }) => writeBlocks(blocks));
const body = [paragraph("First", { y: 240 }), paragraph("Second", { y: 320 })];
const AMOUNTS = [
  ["Tea", "3.50"],
  ["Milk", "1.20"],
  ["Rice", "2.10"],
];

it("ranks headings across pages, by size and then by number", () => {
  const heading = (words: string, size: number) => [text(words, { y: 210, size, bold: true }), body];
  const pages = write([heading("1.1 Scope", 13), heading("Report", 20), heading("2 Costs", 13), heading("Thanks", 13)]);
  expect(pages.map((page) => page.split("\n")[0])).toEqual(["### 1.1 Scope", "# Report", "## 2 Costs", "## Thanks"]);
});

it("says a footer once when only its page number changes, and keeps one whose balance does", () => {
  const footed = (words: string) => [body, text(words, { y: 760, size: 9 })];
  expect(
    write([footed("Annual report, page 1"), footed("Annual report, page 2")]).map((page) => page.includes("Annual")),
  ).toEqual([true, false]);
  expect(write([footed("Carried forward 120.00"), footed("Carried forward 95.10")])[1]).toContain("95.10");
});

it("keeps a line that is all that its page has", () => {
  const lines = ["Ticket for seat 1", "Ticket for seat 2"];
  expect(write(lines.map((line) => text(line, { y: 60 })))).toEqual(lines);
});

it("puts a printed page number into the marker only when it differs", () => {
  const pages = pagesOf(["1", "xiv"].map((number) => [body, text(number, { x: 300, y: 760 })]));
  expect(pages.map((page) => writePageMarker(page))).toEqual(["<!-- page 1 -->", "<!-- page 2 (printed xiv) -->"]);
});

it("carries a table's header on to the next page", () => {
  const pages = write([table([["Item", "Price"], ...AMOUNTS], { y: 600 }), table(AMOUNTS, { y: 100, bold: false })]);
  expect(pages[1]).toBe("| Item | Price |\n| --- | --- |\n| Tea | 3.50 |\n| Milk | 1.20 |\n| Rice | 2.10 |");
});

it("says a line that opens each page once, though it looks like a heading", () => {
  const page = [text("Draft guidance", { y: 100, bold: true }), body];
  expect(write([page, page, page]).map((markdown) => markdown.includes("Draft"))).toEqual([true, false, false]);
  const slide = [text("Results", { y: 100, size: 24 }), body];
  expect(write([slide, slide])[1]).toMatch(/^# Results/);
});

it("says a running header of two separate lines once", () => {
  const page = [text("Field guide", { y: 100, bold: true }), text("Second edition", { y: 116, size: 9 }), body];
  expect(write([page, page]).map((markdown) => /Field guide|Second edition/.test(markdown))).toEqual([true, false]);
});

it("takes a book's running head for a margin by its page number, however far down it stands", () => {
  const head = [
    text("14", { y: 110 }),
    text("CHAPTER 2. GETTING STARTED", { x: 540, y: 110, align: "right", italic: true }),
  ];
  const [page] = pagesOf([[head, text(["The text starts close under it", "and goes on."], { y: 135 }), body]]);
  expect([page.blocks[0].kind, page.printedNumber]).toEqual(["margin", "14"]);
});

it("says a footer that counts pages once wherever it stands, and a total each time", () => {
  const closed = (words: string) => [body, text(words, { y: 670 })];
  expect(write([closed("Manual, page 1 of 9"), closed("Manual, page 2 of 9")])[1]).not.toContain("Manual");
  expect(write([closed("Total due 120.00"), closed("Total due 120.00")])[1]).toContain("Total due 120.00");
});

it.each([
  ["a contents entry", [text(`7.1 Examples ${".".repeat(60)} 24`, { y: 725 }), text("3", { x: 300, y: 765 })]],
  ["a date", text("Printed on 12 May, page 3", { y: 750, size: 8 })],
  ["a section's number", [text("7", { y: 50 }), text("Examples", { x: 92, y: 50 }), text("3", { x: 535, y: 50 })]],
])("does not take %s for the printed page number", (_, edge) => {
  expect(pagesOf([[body, edge]])[0].printedNumber).toBe("3");
});

it.each([
  ["a cross-reference", text("The terms are explained on page 49", { y: 750, size: 8 })],
  ["a setting's value", [text("threads =", { y: 40 }), text("236", { x: 140, y: 40 })]],
  ["a chapter's number", text("2", { x: 500, y: 140, size: 30 })],
  [
    "a chapter's entry at the foot of a contents page",
    [
      text(`4.1 Examples ${".".repeat(60)} 24`, { y: 700 }),
      text("5 Reference", { y: 740, bold: true }),
      text("38", { x: 520, y: 740, bold: true }),
    ],
  ],
])("finds no printed page number in %s", (_, edge) => {
  expect(pagesOf([[body, edge]])[0].printedNumber).toBeUndefined();
});

it("keeps a footnote that two pages have alike at their foot", () => {
  const page = [body, text("1", { y: 746, size: 6 }), text("Same source.", { x: 76, y: 750, size: 9 })];
  expect(write([page, page])[1]).toContain("Same source.");
});

it("takes the last line of a paragraph at a page's top for no header", () => {
  const [page] = pagesOf([[text("and so the old file is replaced by the new one.", { y: 45 }), body]]);
  expect(page.blocks[0].kind).toBe("paragraph");
});

it("says a footer of two lines once, though only the first counts pages", () => {
  const footed = (number: number) => [
    body,
    text(`File format, page ${number} of 9`, { y: 670, size: 12, bold: true }),
    text("Revision 66", { y: 690, size: 8 }),
  ];
  expect(write([footed(1), footed(2)]).map((page) => /File format|Revision/.test(page))).toEqual([true, false]);
});

it("carries a header on to a row in which one value is no figure", () => {
  const records = [
    ["Tea", "3.50", "12", "40"],
    ["Milk", "1.20", "8", "31"],
  ];
  const pages = write([
    table([["Item", "Price", "Sold", "Left"], ...records], { y: 600 }),
    table([["Rice", "2.10", "none", "7"], ...records], { y: 100, bold: false }),
  ]);
  expect(pages[1]).toMatch(/^\| Item \|/);
});

it("keeps a header at the far side out of the paragraph that starts close under it", () => {
  const rest = "and so the output of several commands can get mixed, unless each of them is given a file of its own.";
  const [page] = pagesOf([[text("User guide", { x: 540, y: 60, align: "right" }), text(rest, { y: 75 }), body]]);
  expect(page.blocks.slice(0, 2)).toMatchObject([{ kind: "margin" }, { text: rest }]);
});

it("keeps the end of a sentence at the far side in the page's text", () => {
  const rest = "The output of several commands can get mixed, unless each of them is given a file of its own to fill.";
  const ending = text("and so it comes to an end.", { x: 540, y: 60, align: "right" });
  const [page] = pagesOf([[ending, text(rest, { y: 75 }), body]]);
  expect(page.blocks[0].kind).toBe("paragraph");
});

it.each([
  ["close under the text", [paragraph("Last", { y: 658 }), text("Returns", { y: 724 })], "Returns"],
  ["after a blank space", [body, text("It looks like this:", { y: 724 })], "It looks like this:"],
])("keeps a line that ends two pages alike, %s", (_, content, line) => {
  const numbered = ["1", "2"].map((number) => [content, text(number, { x: 300, y: 765 })]);
  expect(write(numbered).map((markdown) => markdown.includes(line))).toEqual([true, true]);
});

it("keeps a line that opens two pages alike, where the pages around have their text", () => {
  const example = [text("Example", { y: 100, bold: true }), body];
  const [third, fourth] = ["Third", "Fourth"].map((name) => [paragraph(name, { y: 100 }), body]);
  expect(write([third, example, example, fourth])[2]).toMatch(/^#+ Example/);
  expect(write([third, example, example, example, fourth])[2]).not.toContain("Example");
});

const TERMS = [
  ["delay", "The time between two readings of the bus"],
  ["altitude", "The height of the station over the sea"],
  ["log", "The file to which each reading is written"],
];

it.each([
  ["a list of terms", TERMS, false],
  ["a grid of terms", TERMS, true],
  ["a table's rest from a page that was not read", AMOUNTS, true],
])("repeats no record as the header of %s", (_, records, ruled) => {
  const options = { bold: false, ruled, columnWidth: 220 };
  const rest = [records[1], records[2], records[1]];
  const pages = pagesOf([table(records, { y: 600, ...options }), table(rest, { y: 100, ...options })]);
  expect(pages[0].blocks).toMatchObject([{ kind: "table", headerRows: 0 }]);
  expect(pages[1].blocks[0].kind).toBe("table");
  expect(writeBlocks(pages[1].blocks)).not.toContain(records[0][0]);
});

it.each([true, false])("carries plain titles that stand over figures (ruled: %s)", (ruled) => {
  const options = { bold: false, ruled };
  const pages = [
    table([["Item", "Price"], ...AMOUNTS], { y: 600, ...options }),
    table(AMOUNTS, { y: 100, ...options }),
  ];
  expect(write(pages)[1]).toMatch(/^\| Item \| Price \|/);
});

it("carries both rows of a grid's header", () => {
  const options = { bold: false, columnWidth: 90 };
  const groups = ["May", "June"].map((month, at) =>
    table([[month]], { ...options, x: 162 + 180 * at, y: 580, columnWidth: 180 }),
  );
  const records = AMOUNTS.map(([item, price]) => [item, price, price, price, price]);
  const titles = ["Item", "Net", "Gross", "Net", "Gross"];
  const first = [table([[""]], { ...options, y: 580 }), groups, table([titles, ...records], { ...options, y: 600 })];
  const { carriedHeader } = pagesOf([first, table(records, { ...options, y: 100 })])[1].blocks[0];
  expect(carriedHeader.map((row) => row.map(({ text }) => text))).toEqual([["", "May", "June"], titles]);
});

it.each([undefined, "ruled"])("keeps a wrapped last row whole, alone on the next page (style: %s)", (style) => {
  const record = (day) => [
    `2024-03-${day}`,
    ["Payment for the parts that", "came in the spring"],
    ["Order of the", "Berlin office"],
    `${day}.50`,
  ];
  const first = reportTable([["Date", "Details", "Reference", "Amount"], ...[11, 12, 13].map(record)], {
    top: 560,
    style,
  });
  const rest = [reportTable([record(14)], { top: 90, style, hasBoldTitles: false }), body];
  expect(write([first, rest])[1].split("\n").slice(0, 4)).toEqual([
    "| Date | Details | Reference | Amount |",
    "| --- | --- | --- | --- |",
    "| 2024-03-14 | Payment for the parts that came in the spring | Order of the Berlin office | 14.50 |",
    "",
  ]);
});

it("takes no section's number for the printed one, where the page's own stands beside it", () => {
  const head = [text("6", { y: 50 }), text("CHOOSING A MODEL", { x: 112, y: 50 }), text("1", { x: 535, y: 50 })];
  expect(pagesOf([[head, body]])[0].printedNumber).toBeUndefined();
});

it.each([
  ["For internal use only", [true, true, false, false]],
  ["Total due 120.00", [true, true, true, true]],
])("says %j, close under the text of four pages, on %j", (line, said) => {
  const page = [paragraph("Last", { y: 658 }), text(line, { y: 724 })];
  expect(write([page, page, page, page]).map((markdown) => markdown.includes(line))).toEqual(said);
});

it.each([
  [["Packets", "1", "2", "4", "8"], true],
  [["Sales", "79", "84", "95", "96"], false],
])("carries the plain first row %j, as a scale of numbers: %s", (row, isCarried) => {
  const options = { bold: false, columnWidth: 90 };
  const records = AMOUNTS.map(([item, price]) => [item, price, price, price, price]);
  const first = table([row, ...records], { ...options, y: 600 });
  expect(write([first, table(records, { ...options, y: 100 })])[1].includes(row[0])).toBe(isCarried);
});
