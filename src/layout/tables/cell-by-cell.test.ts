import { expect, it } from "vitest";
import { cellsOf, kindsOf, paragraph, tablesOf } from "../../../test/fixtures/layout.ts";
import { box, group, rule, text, textWidth } from "../../../test/fixtures/pdf.ts";

const LEADING = 13;

/** Painted cell by cell, with no more room between rows than between the lines of a cell. `^` marks code. */
function typeset(rows, { xs = [72, 250, 340, 430], top = 200, align } = {}) {
  let y = top;
  return rows.map((row) => {
    const cells = row.map((cell) => [cell].flat());
    const start = y;
    y += LEADING * Math.max(...cells.map(({ length }) => length));
    return cells.map((lines, column) =>
      lines.map((line, at) =>
        text(line.replace("^", ""), {
          x: xs[column],
          y: start + LEADING * at,
          monospace: line.startsWith("^"),
          align: column > 0 ? align : "left",
        }),
      ),
    );
  });
}

const plain = (rows) => rows.map((row) => row.map((cell) => [cell].flat().join(" ").replaceAll("^", "")));
const ruleAt = (y) => rule([66, y, 540, y]);

it.each([
  ["among the rows", 1],
  ["in the last row", 3],
])("keeps a label that wraps before a capital %s", (_, at) => {
  const records = [
    ["Members of the Upper Chamber", "24", "8.3"],
    ["Cabinet", "20", "15.0"],
    ["Governor", "73", "5.4"],
  ].toSpliced(at, 0, [["Deputy Town", "Clerk"], "1,578", "6.5"]);
  const rows = [["Office", "Seats", "Share"], ...records];
  expect(cellsOf(typeset(rows))).toEqual([plain(rows)]);
});

it("keeps the wrapped label of a table's only record", () => {
  const rows = [
    ["Product", "Roast", "Instant"],
    [["Sales in North", "America"], "7,581", "2,517"],
  ];
  expect(cellsOf(typeset(rows))).toEqual([plain(rows)]);
});

it("takes a line that closes a bracket for the rest of its label, however it is painted", () => {
  const lines = [
    ["Substance", "Air", "Land"],
    ["Lead (as", "200", "20"],
    ["Pb)"],
    ["Hexachlorocyclohexane and its isomers", "10", "1"],
    ["Zinc (as", "100", "50"],
    ["Zn)"],
  ];
  expect(cellsOf(typeset(lines, { xs: [72, 300, 380] }))[0].map(([label]) => label)).toEqual([
    "Substance",
    "Lead (as Pb)",
    "Hexachlorocyclohexane and its isomers",
    "Zinc (as Zn)",
  ]);
});

it("keeps rows apart whose labels all stand in brackets", () => {
  const rows = [
    ["Key", "Effect", "Scope"],
    ["[Home]", "Goes to the top", "Page"],
    ["[Down]", "Goes on a line", "Page"],
    ["[Enter]", "Opens the link", "Window"],
  ];
  expect(cellsOf(typeset(rows, { xs: [72, 125, 230] }))).toEqual([rows]);
});

it("takes a formula that starts in lower case for no rest of the one over it", () => {
  const rows = [
    ["Bounds", "Kind of variable"],
    ["0 < x < u", "Bounded on both sides"],
    ["x < u", "Bounded from above"],
    ["1 = x", "Fixed"],
  ];
  expect(cellsOf([ruleAt(203), typeset(rows)])).toEqual([rows]);
});

it("finds the rows of wrapped cells that start with code", () => {
  const rows = [
    ["Flag", "Default", "Meaning"],
    ["^--token", ["^gmail.token", "or a new one"], ["A second token that proves to the server", "who is calling."]],
    [["^--hook", "^<url>"], ["^gmail.hook", "or the gateway"], "The address to call."],
    ["^--port", "^8788", ["The port on which the server listens, as in", "^host:port"]],
  ];
  expect(cellsOf(typeset(rows))).toEqual([plain(rows)]);
});

it("leaves a listing with comments in its margin as it is", () => {
  const rows = ["point", "line", "plane"].map((name) => ["^C", [`^set the ${name} to zero`, "^do j=1,n", "^a(j)=0"]]);
  expect(kindsOf([paragraph("First", { y: 120 }), typeset(rows, { xs: [72, 110] })])).toEqual(["paragraph", "code"]);
});

it("keeps a long section label out of the row under it", () => {
  const rows = [
    ["Variable", "Assumption"],
    [["Assumptions about the", "Economy"]],
    ["Wages", ["They keep pace with the prices, as they", "did before"]],
    ["Assumptions about the people"],
    ["Income", ["It grows by two percent in each year of", "the period"]],
    ["Prices of goods and services", ["They rise a little faster than they have", "done so far"]],
  ];
  expect(cellsOf(typeset(rows))[0].map(([label]) => label)).toEqual(plain(rows).map(([label]) => label));
});

it("takes the wide spaces of a justified cell for no columns", () => {
  const page = [
    typeset([
      ["Category", "Clauses", "Share"],
      ["Commercial", "529", "10.1%"],
    ]),
    ["Environment,", "Health", "and"].map((word, at) => text(word, { x: [72, 160, 215][at], y: 226 })),
    text("Safety", { y: 239 }),
    ["834", "15.9%"].map((value, at) => text(value, { x: [250, 340][at], y: 226 })),
    typeset([["Labour", "534", "10.2%"]], { top: 252 }),
  ];
  expect(cellsOf(page)[0][2]).toEqual(["Environment, Health and Safety", "834", "15.9%"]);
});

const RELEASES = [
  ["Lead", "200", "20", "20"],
  ["Zinc", "1 000", "100", "100"],
  ["Mercury", "10", "1", "1"],
];

it.each(["Limit", "Thresholds for all of the releases"])(
  "spans %j over the three columns that it is centred on",
  (title) => {
    const titles = ["Metal", "To the open air", "To all waters", "To the ground"];
    const page = [
      text(title, { x: 340, y: 187, align: "center" }),
      typeset([titles, ...RELEASES], { align: "center" }),
    ];
    const [{ rows }] = tablesOf(page);
    expect(rows[0].at(-1)).toEqual({ text: title, columnSpan: 3 });
    expect(rows[1].slice(-3).map(({ text }) => text)).toEqual(titles.slice(1));
  },
);

it("keeps a title whole whose words happen to line up with two columns", () => {
  const xs = [72, 250, 288];
  const page = [
    text("Silicon carbide", { x: 270, y: 187, align: "center" }),
    typeset(
      [
        ["Country", "2009", "2010"],
        ["Brazil", "43", "44"],
        ["China", "455", "456"],
      ],
      { xs, align: "center" },
    ),
  ];
  expect(cellsOf(page)[0][0]).toContain("Silicon carbide");
});

it("spans a title over the columns that its own rule covers", () => {
  const page = [
    text("2023", { x: 250, y: 184 }),
    text("2022", { x: 430, y: 184 }),
    [245, 425].map((x) => rule([x, 189, x + 125, 189])),
    typeset(
      ["Sales", "Costs", "Profit"].map((label) => [label, "3,226", "90.0%", "2,729", "80.0%"]),
      { xs: [72, 250, 340, 430, 520] },
    ),
  ];
  expect(tablesOf(page)[0].rows[0].map(({ columnSpan }) => columnSpan)).toEqual([undefined, 2, 2]);
});

it("parts a narrow table from the wide one over it", () => {
  const first = [["Metal", "Air", "Water", "Land"], ...RELEASES];
  const second = [
    ["Firm", "Small", "Large"],
    ["Rules", "669", "5,796"],
    ["Fines", "461", "4,085"],
  ];
  expect(cellsOf([typeset(first), typeset(second, { xs: [72, 150, 200], top: 268 })])).toEqual([first, second]);
});

it("leaves a large numbered heading out of the table under it", () => {
  const rows = [["Metal", "Air", "Water", "Land"], ...RELEASES];
  const page = [text("1", { y: 182, size: 16 }), text("Results", { x: 105, y: 182, size: 16 }), typeset(rows)];
  expect(cellsOf(page)).toEqual([rows]);
});

it("takes a rule under the first row for a sign of titles", () => {
  const rows = [
    ["Result", "Target"],
    ["Green", "^make check"],
    ["Red", "^make broken"],
  ];
  expect(cellsOf([ruleAt(203), typeset(rows)])).toEqual([plain(rows)]);
});

it("takes rising amounts under a long title for no page numbers", () => {
  const rows = [
    ["Bird", "Limit in picograms"],
    ["Kingfisher", "33"],
    ["Loon", "82"],
    ["Osprey", "82"],
    ["Eagle", "100"],
  ];
  expect(cellsOf(typeset(rows))).toEqual([rows]);
});

it("finds titles that stand closer than their columns' figures", () => {
  const rows = [
    ["Perceived discrimination", "Frequently", "Occasionally", "Never"],
    ["Age", "1.5", "3.6", "94.9"],
    ["Sex", "0.4", "6.8", "92.8"],
    ["Job", "0.4", "5.7", "93.8"],
  ];
  const xs = rows[0].map((_, at) => rows[0].slice(0, at).reduce((x, title) => x + textWidth(title) + 9, 72));
  const page = [
    typeset(rows.slice(0, 1), { xs }),
    typeset(rows.slice(1), { xs: xs.map((x, at) => (at ? x + 14 : x)), top: 213 }),
  ];
  expect(cellsOf(page)).toEqual([rows]);
});

it("keeps a label that a spreadsheet's cell cuts off apart from the next value", () => {
  const label = "Consultant Servic";
  const width = textWidth(label) - 1;
  const cell = (words, left, y) => {
    const area = [left, y - 11, left + width, y + 4];
    return [group(text(words, { x: left + 1, y }), area), box(area, { stroke: 0 })];
  };
  const rows = [
    ["Item", "Cost"],
    ["Travel", "94,000"],
    [label, "26,000"],
    ["Rent", "12,000"],
  ];
  const page = rows.map((row, at) => row.map((words, column) => cell(words, 72 + column * width, 200 + 15 * at)));
  expect(cellsOf(page)).toEqual([rows]);
});

it("leaves a heading out of the two ruled tables that it stands between", () => {
  const rows = [["Metal", "Air", "Water", "Land"], ...RELEASES];
  const table = (top) => [ruleAt(top - 11), ruleAt(top + 3), typeset(rows, { top })];
  const page = [table(200), text("2", { y: 262, size: 16 }), text("Results", { x: 105, y: 262, size: 16 }), table(282)];
  expect(kindsOf(page)).toEqual(["table", "heading", "table"]);
});

it("makes a word whole that was too long for its cell, and joins no others", () => {
  const titles = ["Metal", ["Propo", "rtion"], ["Net", "work"], ["Total", "sales"]];
  expect(cellsOf([paragraph("First", { y: 100 }), ruleAt(216), typeset([titles, ...RELEASES])])[0][0]).toEqual([
    "Metal",
    "Proportion",
    "Net work",
    "Total sales",
  ]);
});

it("makes a name in capitals whole that was too long for its cell", () => {
  const titles = ["Metal", ["MAX_SEN", "SOR_ID"], ["DESCRIP", "TION"], ["NET_IN", "PUT_OUT"]];
  const [[row]] = cellsOf([paragraph("First", { y: 100 }), ruleAt(216), typeset([titles, ...RELEASES])]);
  expect(row).toEqual(["Metal", "MAX_SENSOR_ID", "DESCRIPTION", "NET_IN PUT_OUT"]);
});

it("keeps the columns under a title whose words leave gaps of their own", () => {
  const titles = ["to air kg/year", "to water kg/year", "to land kg/year"];
  const xs = [72, 274, 377, 482];
  const page = [
    text("THRESHOLD FOR ALL RELEASES", { x: 378, y: 187, align: "center" }),
    titles.map((title, at) => text(title, { x: xs[at + 1], y: 200, align: "center" })),
    typeset(RELEASES, { xs, top: 218, align: "center" }),
  ];
  expect(cellsOf(page)[0][1].slice(-3)).toEqual(titles);
});

it("parts close titles in a file that types no spaces", () => {
  const rights = [300, 306 + textWidth("Sometimes"), 312 + textWidth("SometimesOccasionally")];
  const rows = [
    ["Ground", "Frequently", "Sometimes", "Occasionally"],
    ["Age", "1.5", "3.6", "94.9"],
    ["Sex", "0.4", "6.8", "92.8"],
    ["Job", "0.4", "5.7", "93.8"],
  ];
  expect(cellsOf([ruleAt(203), typeset(rows, { xs: [72, ...rights], align: "right" })])).toEqual([rows]);
});

it("leaves a numbered title in lower case out of the table over it", () => {
  const rows = [["Metal", "Air", "Water", "Land"], ...RELEASES];
  const title = [text("4.2", { y: 262, bold: true }), text("numdiff options", { x: 250, y: 262, bold: true })];
  expect(cellsOf([typeset(rows), title])).toEqual([rows]);
});

it("parts titles a space apart that line up with the figures under them", () => {
  const rows = [["Year", "Imports", "Exports"], ...["2021", "2022", "2023", "2024"].map((year) => [year, "4", "7"])];
  const page = typeset(rows.with(0, ["Year", "", "Imports Exports"]), {
    xs: [72, 340 - textWidth(" Exports"), 340],
    align: "right",
  });
  expect(cellsOf([ruleAt(203), page])).toEqual([rows]);
});
