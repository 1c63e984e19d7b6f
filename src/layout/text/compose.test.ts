import { expect, it } from "vitest";
import { textsOf } from "../../../test/fixtures/layout.ts";
import { link, scan, text, textWidth } from "../../../test/fixtures/pdf.ts";

const after = (before: string, words: string, rise: number, size = 7) =>
  text(words, { x: 72 + textWidth(before), y: 300 - rise, size });

it("writes raised digits so that they cannot join a number", () => {
  expect(textsOf([text("area 10", { y: 300 }), after("area 10", "2", 4)])).toEqual(["area 10²"]);
  expect(textsOf([text("in 2023", { y: 300 }), after("in 2023", "14", 4)])).toEqual(["in 2023¹⁴"]);
});

it("leaves the digits of an OCR layer as they are", async () => {
  const layer = [text("Amount", { y: 300, mode: 3 }), text("2015", { x: 112, y: 296, size: 7, mode: 3 })];
  expect(textsOf([await scan("Amount"), layer]).join(" ")).toBe("Amount 2015");
});

it("makes a word whole whose hyphen an OCR layer lacks", async () => {
  const lines = [
    "The invention relates to the perfor",
    "mance of a machine that can go in",
    "to service without any further work.",
  ];
  expect(textsOf([await scan("Invention"), text(lines, { y: 300, mode: 3 })])).toEqual([
    "The invention relates to the performance of a machine that can go in to service without any further work.",
  ]);
});

it("makes a word whole that a line end broke", () => {
  const lines = ["The committee reviewed the quarterly manage-", "ment accounts and found nothing to report."];
  expect(textsOf(text(lines, { y: 300 }))).toEqual([
    "The committee reviewed the quarterly management accounts and found nothing to report.",
  ]);
});

it.each([
  ["https://www.", "example.org/a and", "https://www.example.org/a and"],
  ["https:", "//www.example.org and", "https://www.example.org and"],
  ["https://", "www.example.org and", "https://www.example.org and"],
  ["www.example.org/find?", "year=2024 and", "www.example.org/find?year=2024 and"],
  ["www.example.org/", "annual and", "www.example.org/annual and"],
  ["www.example.org/", "for those who ask and", "www.example.org/ for those who ask and"],
  ["(www.example.org).", "then by post and", "(www.example.org). then by post and"],
])("joins a line that ends in %s to one that starts with %s", (end, start, expected) => {
  const [before, after] = ["The whole of the report can be read at ", " in all the libraries of the town."];
  expect(textsOf(text([before + end, start + after], { y: 300 }))).toEqual([before + expected + after]);
});

it("gives each footnote its own paragraph", () => {
  const notes = ["www.example.org/reports/annual/", "www.example.org/reports/monthly/"];
  const page = notes.map((note, at) => [
    text(`${at + 1}`, { y: 296 + 12 * at, size: 6 }),
    text(note, { x: 76, y: 300 + 12 * at, size: 9 }),
  ]);
  expect(textsOf(page)).toEqual([`¹${notes[0]}`, `²${notes[1]}`]);
});

it("joins widely spaced Chinese lines with no space", () => {
  const lines = ["公司董事会及全体董事保证报告内容的真", "实、准确、完整，并承担个别和连带的法", "律责任。"];
  expect(textsOf(text(lines, { y: 300, leading: 26 }))).toEqual([lines.join("")]);
});

it("spaces Korean lines as the file does", () => {
  const lines = [
    "이 문서는 여러 가지 중요한 내용을 담고 있는 보",
    "고서이며 모든 사람이 끝까지 읽어야 하는 아주 ",
    "중요한 자료이다.",
  ];
  expect(textsOf(text(lines, { y: 300 }))).toEqual([lines.join("")]);
});

it("closes up a title whose letters are set apart", () => {
  const letters = [..."ANNUAL REPORT"].map((letter, at) =>
    letter === " " ? [] : text(letter, { x: 72 + 11 * at, y: 300, monospace: true }),
  );
  expect(textsOf(letters)).toEqual(["ANNUAL REPORT"]);
});

it("makes an address whole that its link spells out, wherever it is broken", () => {
  const lines = ["The toolkit is at https://example.org/find?kind=softwa", "re for all who would like to try it out."];
  const url = "https://example.org/find?kind=software";
  const links = [link([150, 290, 400, 303], url), link([70, 305, 83, 317], url)];
  expect(textsOf([text(lines, { y: 300, leading: 14 }), links])).toEqual([lines.join("")]);
});

it.each([
  ["--literal-", "pathspecs"],
  ["pool.sks-", "keyservers.net"],
  ["pkg-", "users@example.org"],
])("keeps the hyphen between %s and %s at a line's end", (head, tail) => {
  const opening = "The line ends with a name that is";
  expect(textsOf(text([`${opening} ${head}`, `${tail} and goes on.`], { y: 300 }))).toEqual([
    `${opening} ${head}${tail} and goes on.`,
  ]);
});

it("keeps a trimmed full-width bracket after the sign that it overlaps", () => {
  const page = [text("まとめ", { y: 300 }), text("(", { x: 105, y: 300 }), text("「請求」", { x: 103.2, y: 300 })];
  expect(textsOf(page)).toEqual(["まとめ(「請求」"]);
});
