import { describe, expect, it } from "vitest";
import { cellsOf, kindsOf, pageOf, paragraph, textsOf } from "../../../test/fixtures/layout.ts";
import { prose, text, textWidth } from "../../../test/fixtures/pdf.ts";
import { reportTable, unwrapped } from "../../../test/fixtures/report-table.ts";

const STAFF = [
  ["Desk", "Duty", "Building", "Status"],
  ["Front", "Greets visitors", "North", "Open"],
  ["Post", "Sorts letters", "South", "Closed"],
  ["Stores", "Issues tools", "North", "Open"],
  ["Gate", "Checks passes", "West", "Open"],
  ["Yard", "Loads lorries", "East", "Closed"],
];
const STATEMENT = [
  ["Date", "Description", "Debit", "Balance"],
  ["Nov 10", "CARD PAYMENT", "812.81", "964.90"],
  ["Nov 21", "STANDING ORDER", "3.57", "961.33"],
  ["Nov 28", "TRANSFER", "13.20", "948.13"],
];
const expectTable = (rows, options) => expect(cellsOf(reportTable(rows, options))).toEqual([unwrapped(rows)]);

describe("rows", () => {
  it("keeps an item's description with its amounts", () => {
    expectTable(
      [
        ["Pos.", "Item", "Qty", "Amount"],
        ["1", ["Bolts", "Zinc plated, boxed by the hundred."], "14", "13.72"],
        ["2", ["Nuts", "To fit."], "3", "2.10"],
        ["3", "Washers", "9", "1.80"],
      ],
      { xs: [72, 120, 340, 440], padding: 0 },
    );
  });

  it.each([
    ["date", ["2024-05-", "21"]],
    ["span of time", ["08:00 -", "08:45"]],
  ])("keeps a wrapped %s in its cell", (_, lines) => {
    expectTable([...STAFF, [lines, ["Counts the stock", "in the cellar"], "North", "Open"]]);
  });

  it.each([false, true])("parts a section's label from the wrapped label under it (centred: %s)", (isCentred) => {
    const rows = [
      ["Item", "2024", "2023"],
      ["Cash", "1,200", "900"],
      ["Liabilities", "", ""],
      [["Loans from banks and", "from other lenders"], "310", "280"],
      ["Tax", "75", "60"],
    ];
    expectTable(rows, { xs: [72, 340, 440], isCentred });
  });

  it("keeps the last row at the foot of a page, and still finds a footer there", () => {
    const rows = [...STATEMENT, ["", "FEE", "2.00", "946.13"]];
    expect(cellsOf([prose("Statement"), reportTable(rows, { top: 640, padding: 5 })])).toEqual([rows]);
    const footer = [text("Statement", { y: 741 }), text("12", { x: 440, y: 741 })];
    expect(kindsOf([prose("Statement"), reportTable(STATEMENT, { top: 634, padding: 5 }), footer]).at(-1)).toBe(
      "margin",
    );
  });

  it("reads a grid with only one row of amounts", () => {
    const label = [
      "Share of the gains that cannot be",
      "moved to profit or loss in a later",
      "period, by the equity method",
    ];
    const rows = [
      [label, "", ""],
      [label, "", ""],
      ["Total", "2,434.51", "-7,061.01"],
      [label, "", ""],
    ];
    expect(cellsOf(reportTable([["", "", ""], ...rows], { xs: [72, 300, 420], style: "grid" }))).toEqual([
      unwrapped(rows),
    ]);
  });
});

describe("titles", () => {
  it.each([true, false])("stay out of a first record that has no stripe (bold: %s)", (hasBoldTitles) => {
    expectTable(STAFF, { style: "striped", hasBoldTitles });
  });

  it("stay out of the records before the first amount", () => {
    expectTable(STAFF.with(3, ["Stores", "Issues tools", "North", "12"]));
  });

  it("may stand over a grid", () => expectTable(STATEMENT, { style: "grid" }));

  it("may wrap over the first rule", () => {
    const rows = [["Order number", "Day", ["Gross weight", "(kg)"], "Cost"], ...STATEMENT.slice(1)];
    expectTable(rows, { style: "ruled", padding: 8 });
  });
});

describe("columns", () => {
  it("may stand little more than a space apart", () => {
    expectTable(STATEMENT, { xs: [72, 78 + textWidth("Nov 10"), 340, 440] });
  });

  it("may have close titles, and one of them nothing under it", () => {
    const rows = STATEMENT.map((row, at) => row.toSpliced(3, 0, at === 0 ? "Credit" : ""));
    const credit = 346 + textWidth("812.81");
    expectTable(rows.with(0, rows[0].with(2, "Debits")), { xs: [72, 170, 340, credit, credit + 38], style: "ruled" });
  });

  it("may hold only cells that are centred beside wrapped ones", () => {
    const rows = [
      [["Order", "number"], "Day", ["Sent", "by"], "Cost"],
      [["North", "Depot"], "Monday", ["Road", "Freight"], "440.04"],
      [["South", "Depot"], "Friday", ["Rail", "Freight"], "3.89"],
    ];
    expectTable(rows, { isCentred: true });
  });

  it("may never share a line, as debits and credits with no titles over them", () => {
    const rows = STAFF.slice(1).map(([, duty], at) => [duty, ...(at % 2 ? ["12.50", ""] : ["", "7.25"]), "948.13"]);
    expectTable(rows, { xs: [72, 240, 340, 440], hasBoldTitles: false });
  });

  it("may hold sparse ticks", () => {
    const ticks = ["XX ", "  X", "  X", "XX ", "  X"].map((row) => [...row].map((tick) => tick.trim()));
    const rows = ticks.map((row, at) => [STAFF[at + 1][1], ...row]);
    expect(cellsOf(reportTable(rows, { xs: [72, 220, 270, 320], hasBoldTitles: false, padding: 1 }))).toEqual([rows]);
  });
});

describe("two tables of one width", () => {
  it.each(["ruled", "striped"])("leave out the heading and the list between them (%s)", (style) => {
    const between = [
      text("Payments", { x: 66, y: 345, size: 15, bold: true }),
      text(["• Cards are charged on the day of the purchase.", "• Transfers take two working days to arrive."], {
        y: 366,
      }),
    ];
    const page = [
      prose("Report"),
      reportTable(STAFF, { style }),
      between,
      reportTable(STATEMENT, { top: 390, xs: [72, 130, 300, 400], style }),
    ];
    expect(kindsOf(page).slice(-5)).toEqual(["table", "heading", "list-item", "list-item", "table"]);
    expect(cellsOf(page)).toEqual([STAFF, STATEMENT]);
  });

  it("part at the second one's bold titles", () => {
    const second = [
      ["Room", "Use", "Floor"],
      ["Hall", "Meetings", "Ground"],
      ["Loft", "Files", "Top"],
    ];
    expect(
      cellsOf([
        reportTable(STAFF, { style: "ruled" }),
        reportTable(second, { top: 326, xs: [72, 240, 400], style: "ruled" }),
      ]),
    ).toEqual([STAFF, second]);
  });
});

describe("a list of terms", () => {
  const TERMS = [
    ["-n", ["Writes nothing to the chip, which is of use in testing", "Programmers."]],
    ["-e", "Erases the chip before anything else is done."],
    ["-u", "Leaves the fuses as they are found."],
    ["-v", "Says more about each step."],
  ];
  /** Line by line, as TeX paints. */
  const list = (terms, x) =>
    terms
      .flatMap(([term, lines]) => [lines].flat().map((line, at) => [at === 0 ? term : "", line]))
      .map(([term, line], at) => [term ? text(term, { y: 200 + 14 * at }) : [], text(line, { x, y: 200 + 14 * at })]);

  it("keeps its first text whole", () => {
    expect(cellsOf(list(TERMS, 130))).toEqual([unwrapped(TERMS)]);
  });

  it("keeps a term that fills its column", () => {
    const terms = [...TERMS.slice(1), ["--quiet", "Says nothing unless a step fails."]];
    expect(cellsOf(list(terms, 78 + textWidth("--quiet")))).toEqual([terms]);
  });

  it("takes no title from the item over it", () => {
    const item = [
      text("--a-very-long-option", { y: 172 }),
      text("Has its text under it, as the term is too long.", { x: 130, y: 186 }),
    ];
    const terms = TERMS.slice(1);
    expect(cellsOf([item, list(terms, 130)])).toEqual([terms]);
  });
});

it("does not join a line close under a table to the paragraph over it", () => {
  const lines = ["The switches can be combined in many ways to get what", "you need, and some handy examples are"];
  const page = [
    text(lines, { y: 170 }),
    reportTable(STATEMENT, { padding: 0 }),
    text("with all sums in euros and before any tax is taken off.", { y: 263 }),
  ];
  expect(kindsOf(page)).toEqual(["paragraph", "table", "paragraph"]);
});

it("keeps a paragraph of two lines at the foot of a page", () => {
  const lines = [
    "The last paragraph of the page has a long first line, and its sentence ends with the name",
    "Frescobaldi.",
  ];
  const page = [paragraph("Body", { y: 640 }), text(lines, { y: 730 })];
  expect(pageOf(page).blocks.at(-1).kind).toBe("paragraph");
  expect(textsOf(page).at(-1)).toBe(lines.join(" "));
});
