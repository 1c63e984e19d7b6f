import { expect, it } from "vitest";
import { cellsOf, kindsOf, paragraph, paragraphText, textsOf } from "../../../test/fixtures/layout.ts";
import { box, prose, table, text } from "../../../test/fixtures/pdf.ts";

const SALES = [
  ["Region", "Amount"],
  ["North", "1,914"],
  ["South", "1,852"],
  ["East", "7,346"],
];
const STAFF = [
  ["Office", "Count"],
  ["Front", "42"],
  ["Stores", "17"],
  ["Yard", "26"],
];
const title = (words, x, y) => text(words, { x, y, size: 14, bold: true });
const unruled = (cells, x, top) =>
  cells.map(([label, value], at) => {
    const options = { y: top + 16 * at, bold: at === 0 };
    return [text(label, { x, ...options }), text(value, { x: x + 200, align: "right", ...options })];
  });

it("gives each of two grids its own title", () => {
  const page = [
    prose("Report"),
    [title("Sales", 72, 190), table(SALES, { y: 200 })],
    [title("Staff", 320, 190), table(STAFF, { x: 320, y: 200 })],
  ];
  expect(kindsOf(page).slice(-4)).toEqual(["heading", "table", "heading", "table"]);
});

it("parts two unruled tables, under lines that leave one's inner gap open", () => {
  const lead = text(
    [
      "Figures for the year under review, as they were reported to the",
      "board and then audited, line by line, by two",
      "outside firms.",
    ],
    { y: 150 },
  );
  const page = [
    prose("Report"),
    lead,
    [title("Sales", 72, 210), unruled(SALES, 72, 230)],
    [title("Staff", 320, 210), unruled(STAFF, 320, 230)],
  ];
  expect(cellsOf(page)).toEqual([SALES, STAFF]);
});

it("takes the bars behind headings for no table's rules", () => {
  const section = (name, y) => [
    box([66, y - 16, 546, y + 6], { fill: 0xe4ecf7 }),
    title(name, 72, y),
    paragraph(name, { y: y + 22 }),
    unruled(SALES, 330, y + 22),
  ];
  const page = [prose("Report"), section("First", 170), section("Second", 270), section("Third", 370)];
  expect(cellsOf(page)).toEqual([SALES, SALES, SALES]);
  expect(textsOf(page)).toContain(paragraphText("Second"));
});

it("keeps cards out of the table under them", () => {
  const card = (name, x) => [title(name, x, 170), text([`${name} is short and`, "it wraps once."], { x, y: 188 })];
  const page = [prose("Report"), card("Speed", 72), card("Price", 230), card("Reach", 390), unruled(SALES, 72, 232)];
  expect(cellsOf(page)).toEqual([SALES]);
  expect(textsOf(page)).toEqual(expect.arrayContaining(["Price", "Price is short and it wraps once."]));
});

it("starts afresh at a heading that is painted after the columns around it", () => {
  const columns = (names, y) => names.map((name, at) => paragraph(name, { x: 72 + 250 * at, y }));
  const page = [
    columns(["One", "Two"], 100),
    columns(["Three", "Four"], 210),
    title("First", 72, 76),
    title("Second", 72, 186),
  ];
  expect(textsOf(page).map((each) => each.split(" ")[0])).toEqual(["First", "One", "Two", "Second", "Three", "Four"]);
});
