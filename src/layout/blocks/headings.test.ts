import { expect, it } from "vitest";
import { kindsOf, markdownOf, pageOf, paragraph, paragraphLines } from "../../../test/fixtures/layout.ts";
import { raw, rule, text, textWidth, times } from "../../../test/fixtures/pdf.ts";

const headingsOf = (heading, options?) =>
  pageOf([heading, paragraph("First", { y: 240 }), paragraph("Second", { y: 320 })], options)
    .blocks.filter(({ kind }) => kind === "heading")
    .map(({ text }) => text);

it.each([
  ["Results", { size: 16 }, true],
  ["Results", { bold: true }, true],
  ["2.1 METHODS", {}, true],
  ["The region at different wavelengths.", { size: 16 }, true],
  ["2.1 Field of study", {}, true],
  ["Marketing, Distribution, and Competition", { bold: true }, true],
  ["3.10 Stairs, Doors, Passages, and Rooms", { bold: true }, true],
  ["Results", { x: 172, align: "center" }, true],
  ["Results", {}, false],
  ["Keep this page for your own records.", { bold: true }, false],
  ["Figure 3: Results", { bold: true }, false],
  ["2023", { size: 16 }, false],
  ["Total = Price + Tax", { size: 14 }, false],
  ["The tool is started in one of the three ways that are listed here:", { bold: true }, false],
])("judges %j in %j a heading: %s", (words, style, isHeading) => {
  expect(headingsOf(text(words, { y: 220, ...style }))).toEqual(isHeading ? [words] : []);
});

it.each([
  ["Windows 10", { bold: true }, true],
  ["--verbose", { monospace: true }, true],
  ["Settings . . 95", { bold: true }, false],
  ["Kernel. The kernel is chosen by the", {}, false],
])("judges %j in %j, a tab after a bold number, a heading: %s", (title, style, isHeading) => {
  const line = [text("4.2", { y: 220, bold: true }), text(title, { x: 104, y: 220, ...style })];
  expect(headingsOf(line)).toEqual(isHeading ? [`4.2 ${title}`] : []);
});

it("takes a numbered heading at a page's top for no running head", () => {
  const line = [text("3.3", { y: 80, bold: true }), text("Macros", { x: 104, y: 80, bold: true })];
  expect(kindsOf([line, paragraph("First", { y: 114 })])).toEqual(["heading", "paragraph"]);
});

it("joins a chapter's number to its title", () => {
  expect(headingsOf([text("4", { y: 175, size: 28 }), text("Basis fields", { y: 210, size: 18 })])).toEqual([
    "4 Basis fields",
  ]);
});

it("believes a bookmark only where the text stands out", () => {
  const bookmarks = [{ title: "Results", page: 1 }];
  expect(headingsOf(text("Results", { y: 210, italic: true }), { bookmarks })).toEqual(["Results"]);
  expect(headingsOf(text("Results", { y: 210 }), { bookmarks })).toEqual([]);
});

it("takes a heading and its level from the structure tree", () => {
  const tagged = [raw("/H3 << /MCID 0 >> BDC"), text("Results", { y: 210, italic: true }), raw("EMC")];
  const catalog = (objects, [page]) => {
    const root = objects.add();
    const element = objects.add(`<< /Type /StructElem /S /H3 /P ${root} /Pg ${page} /K 0 >>`);
    objects.set(root, `<< /Type /StructTreeRoot /K [${element}] /ParentTree << /Nums [0 [${element}]] >> >>`);
    return `/MarkInfo << /Marked true >> /StructTreeRoot ${root}`;
  };
  const page = { content: [tagged, paragraph("First", { y: 240 })], entries: "/StructParents 0" };
  expect(markdownOf(page, { catalog })).toMatch(/^### Results\n/);
});

it("does not let small print make headings of an address", () => {
  const terms = times(3, (at) => paragraph("Terms", { y: 500 + 40 * at, size: 6 }));
  expect(kindsOf([text(["Acme Limited", "Harbour Road"], { y: 200, size: 10 }), terms])).not.toContain("heading");
});

it("makes no heading of text that is larger only than a long listing", () => {
  const listing = times(30, (at) =>
    text(`Item ${at} was packed and then sent on by rail`, { y: 300 + 10 * at, size: 8 }),
  );
  const sentences = [170, 210].map((y) => text("Each of the items was counted twice before it left the store.", { y }));
  expect(kindsOf([sentences, text("These were sent", { y: 270 }), listing])).not.toContain("heading");
});

it("makes no heading of a list's first item, though it is underlined", () => {
  const items = ["1. Open the lid", "2. Fill the tank", "3. Close the lid"];
  const underline = rule([72, 291.5, 72 + textWidth(items[0]), 291.5]);
  const page = [paragraph("First", { y: 200 }), text(items, { y: 290, leading: 20 }), underline];
  expect(kindsOf(page)).not.toContain("heading");
});

it.each([12.5, 11])("ends a heading of %s points that fills its line, before text in lower case", (size) => {
  const title = "2.3 Limits on the size of files and lists";
  const page = [text(title, { y: 200, size, bold: true }), paragraph("gzip", { y: 218 })];
  expect(kindsOf(page)).toEqual(["heading", "paragraph"]);
});

it("takes an underlined line over the text for a heading", () => {
  const underline = rule([72, 221.5, 72 + textWidth("Results"), 221.5]);
  expect(headingsOf([text("Results", { y: 220 }), underline])).toEqual(["Results"]);
});

it("takes three bold lines in a narrow column for one heading", () => {
  const lines = ["Explanation of Certain Provisions", "for Alternative Methods of", "Compliance"];
  expect(headingsOf(text(lines, { y: 195, bold: true }))).toEqual([lines.join(" ")]);
});

it("sizes small capitals by their initial", () => {
  const small = text("NTRODUCTION", { x: 72 + textWidth("IV. I"), y: 220, size: 8.5 });
  expect(headingsOf([text("IV. I", { y: 220 }), small])).toEqual(["IV. INTRODUCTION"]);
});

it("finds the title of a cover, though it is most of the text", () => {
  const cover = [text("A Brief History of the Harbour", { y: 300, size: 26 }), text("Second edition", { y: 400 })];
  expect(kindsOf(cover)).toEqual(["heading", "paragraph"]);
});

it("takes no heading, paragraph or item at the page's edge for a margin", () => {
  const middle = paragraph("Second", { y: 320 });
  expect(kindsOf([text("Results", { y: 80, bold: true }), paragraph("First", { y: 130 }), middle])[0]).toBe("heading");
  expect(kindsOf([text(paragraphLines("First").slice(0, 2), { y: 50 }), middle])).toEqual(["paragraph", "paragraph"]);
  expect(kindsOf([middle, text("• Last of all", { y: 740 })])).toEqual(["paragraph", "list-item"]);
});

it("takes a small bold line for a heading when it has a subsection's number", () => {
  expect(headingsOf(text("2.1.3.1. Write sequence", { y: 226, size: 9, bold: true }))).toEqual([
    "2.1.3.1. Write sequence",
  ]);
});

it("keeps a title whole after its colon, and takes an author's address for no heading", () => {
  const page = [
    text(["Getting Things in Order:", "An Introduction"], { y: 120, size: 22, leading: 26 }),
    text("Write to sales@example.org", { y: 190, size: 13 }),
    paragraph("First", { y: 240 }),
    paragraph("Second", { y: 320 }),
  ];
  expect(markdownOf(page).match(/^#.*/gm)).toEqual(["# Getting Things in Order: An Introduction"]);
});

it("takes a name in lower case for a heading when it is large and bold", () => {
  expect(headingsOf(text("procfs and sysfs", { y: 215, size: 14, bold: true }))).toEqual(["procfs and sysfs"]);
  expect(headingsOf(text("and so it goes", { y: 215, size: 14 }))).toEqual([]);
});

it.each([
  ["3.3. Values", "heading"],
  ["16 Harbour News", "paragraph"],
])("takes a large %j at the foot of a page for a %s", (words, kind) => {
  expect(kindsOf([paragraph("First", { y: 670 }), text(words, { y: 745, size: 15 })])).toEqual(["paragraph", kind]);
});

it("takes numbered items at the top of a page for no margin", () => {
  const items = text(["3. Pack the boxes", "4. Send them"], { y: 40 });
  expect(kindsOf([items, paragraph("First", { y: 90 })])).toEqual(["list-item", "list-item", "paragraph"]);
});

it.each([
  [720, 540, 80, "heading"],
  [720, 540, 40, "heading"],
  [720, 540, 150, "paragraph"],
  [612, 792, 130, "paragraph"],
])(
  "on a page of %i by %i, takes a first line at %i that is smaller than the points for a %s",
  (width, height, y, kind) => {
    const points = [
      "A controller defines the flow of data",
      "It keeps the model free of detail",
      "A view shows what it holds",
    ];
    const content = [
      text("Design of controllers", { y, size: 28 }),
      text(
        points.map((point) => `• ${point}`),
        { y: 230, size: 30 },
      ),
    ];
    expect(kindsOf({ size: [width, height], content })[0]).toBe(kind);
  },
);
