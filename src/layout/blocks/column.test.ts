import { expect, it } from "vitest";
import { markdownOf, paragraph, paragraphLines, paragraphText, textsOf } from "../../../test/fixtures/layout.ts";
import { box, text, textWidth, times } from "../../../test/fixtures/pdf.ts";

it("starts a paragraph at an indent or a gap", () => {
  const [first, ...rest] = paragraphLines("Second");
  const page = [
    paragraph("First", { y: 200, leading: 14 }),
    text(first, { x: 86, y: 256 }),
    text(rest, { y: 270, leading: 14 }),
    paragraph("Third", { y: 325, leading: 14 }),
  ];
  expect(textsOf(page)).toEqual(["First", "Second", "Third"].map(paragraphText));
});

it("nests lists, and joins an item's lines", () => {
  const page = [
    text("1. Pack the boxes that are on the top shelf and", { y: 200 }),
    text("label them", { x: 84, y: 214 }),
    text(["• Tape", "• String"], { x: 96, y: 228, leading: 14 }),
    text("2. Send them", { y: 256 }),
  ];
  expect(markdownOf(page)).toBe(
    "1. Pack the boxes that are on the top shelf and label them\n   - Tape\n   - String\n2. Send them",
  );
});

it("leaves the dash of an option or of a negative number with it", () => {
  const page = ["b <name>", "5 degrees"].map((rest, at) => [
    text("-", { y: 200 + 40 * at, bold: true }),
    text(rest, { x: 72 + textWidth("-", { bold: true }), y: 200 + 40 * at }),
  ]);
  expect(textsOf(page)).toEqual(["-b <name>", "-5 degrees"]);
});

it("keeps the spaces of code that are narrower than its letters", () => {
  const words = ["x", "=", "y;"].map((word, at) => text(word, { x: 72 + 9 * at, y: 280, monospace: true }));
  expect(markdownOf([paragraph("First", { y: 200 }), words])).toContain("```\nx = y;\n```");
});

it("takes a drawn dot for a bullet", () => {
  const items = ["Tape", "String"].map((item, at) => [
    box([80, 195 + 14 * at, 83.5, 198.5 + 14 * at]),
    text(item, { x: 92, y: 200 + 14 * at }),
  ]);
  expect(markdownOf(items)).toBe("- Tape\n- String");
});

it("keeps the indentation of code", () => {
  const code = ["if (ready) {", "    send();", "}"];
  expect(markdownOf([paragraph("First", { y: 200 }), text(code, { y: 280, monospace: true })])).toContain(
    ["```", ...code, "```"].join("\n"),
  );
});

it("keeps the lines of a receipt apart", () => {
  const lines = ["Cable 2 @ $24.99", "Discount $-5.00", "$44.98", "SUBTOTAL $44.98"];
  expect(textsOf(text(lines, { y: 200 }))).toEqual(lines);
});

it("takes a footnote's address neither for code nor for the rest of a broken word", () => {
  const lines = [...paragraphLines("First").slice(0, 2), "and its last line ends in a broken wo-"];
  const note = [
    text("1", { y: 342, size: 6 }),
    text(["https://example.org/a/", "long/address"], { x: 76, y: 346, size: 9, monospace: true }),
  ];
  expect(markdownOf([text(lines, { y: 300 }), note])).toBe(`${lines.join(" ")}\n\n¹https://example.org/a/long/address`);
});

it("goes on with a sentence past a line that is spaced like a row", () => {
  const lines = [
    "The search is an old one.    Its outline for the use of",
    "Solver programs is given in the appendix below.",
  ];
  expect(textsOf(text(lines, { y: 200 }))).toHaveLength(1);
});

it("keeps a bold title apart from the names under it, and those from one another", () => {
  const page = [
    paragraph("First", { y: 200 }),
    text("Events", { y: 280, bold: true }),
    text(["on", "off"], { y: 294 }),
  ];
  expect(
    textsOf([
      page,
      text("A note that runs on across most of the width of the page, as its text does.", { y: 340 }),
    ]).slice(1, 4),
  ).toEqual(["Events", "on", "off"]);
});

it("keeps code whose parts line up out of tables", () => {
  const code = [
    "char    *name;      /* its name */",
    "float    x[4];      /* its place */",
    "int      count;     /* how many */",
  ];
  expect(
    markdownOf([
      paragraph("First", { y: 150 }),
      paragraph("Second", { y: 220 }),
      text(code, { y: 300, monospace: true }),
    ]),
  ).toContain(["```", ...code, "```"].join("\n"));
});

it("keeps a page of nothing but markup as code", () => {
  const code = ["<rules>", "  <rule>", "    <caret />", "  </rule>", "</rules>"];
  expect(markdownOf(text(code, { y: 200, monospace: true }))).toBe(["```", ...code, "```"].join("\n"));
});

it("keeps each name on a line with its value, though all start in lower case", () => {
  const pairs = times(4, (at) => [`m${at}`, `Model${at}`]);
  const page = pairs.map(([name, value], at) => [
    text(name, { y: 200 + 14 * at }),
    text(value, { x: 130, y: 200 + 14 * at }),
  ]);
  expect(textsOf(page)).toEqual(pairs.map((pair) => pair.join(" ")));
});

it("keeps a run of dots in code", () => {
  const code = ["$ make check", "running tests.......... done", "parser ........ ok"];
  expect(markdownOf([paragraph("First", { y: 200 }), text(code, { y: 280, monospace: true })])).toContain(
    code.join("\n"),
  );
});

it("keeps the leader between a label's number and an amount", () => {
  expect(textsOf(text(`Add lines 9 and 14 ${".".repeat(12)} 1,250.00`, { y: 300 }))).toEqual([
    `Add lines 9 and 14 ${".".repeat(12)} 1,250.00`,
  ]);
});

it("keeps a justified line of wide spaces in its paragraph", () => {
  const lines = [
    "The files follow a technical standard published by the European",
    "Telecommunications Standards Institute And Members",
    "Since 2003, and they can be read by the programs named below.",
  ];
  const width = textWidth(lines[0]);
  const spread = lines[1].split(" ");
  const gap = (width - textWidth(spread.join(""))) / (spread.length - 1);
  const words = spread.map((word, at) =>
    text(word, { x: 72 + textWidth(spread.slice(0, at).join("")) + gap * at, y: 314 }),
  );
  expect(textsOf([text(lines[0], { y: 300 }), words, text(lines[2], { y: 328 })])).toEqual([lines.join(" ")]);
});

it("parts spaced items that start in lower case", () => {
  const items = times(6, (at) => `the file number ${at} holds settings that are read at the start;`);
  const page = [paragraph("First", { y: 130 }), text(items, { y: 200, leading: 26 })];
  expect(textsOf(page)).toEqual([paragraphText("First"), ...items]);
});

it("keeps a list of single words one to a line", () => {
  const names = ["absolute", "argument", "boundary", "constant", "derivative", "equation"];
  expect(textsOf(text(names, { y: 200 }))).toEqual(names);
});

it.each(["\ufffd\ufffd\ufffd", "\ufffdrhus"])("takes no unknown glyph that starts the word %s for a bullet", (name) => {
  const line = `${name} is the name of the place`;
  expect(textsOf([paragraph("First", { y: 200 }), text(line, { y: 300 })])).toEqual([paragraphText("First"), line]);
});
