import { expect, it } from "vitest";
import { markdownOf, paragraph, paragraphLines, paragraphText, textsOf } from "../../../test/fixtures/layout.ts";
import { picture, text, times } from "../../../test/fixtures/pdf.ts";

const photo = (area) => picture({ width: 1, height: 1, data: Buffer.from([90]) }, area);
const SIZE = { size: 11, leading: 14 };

const BESIDE = [
  "Research is also",
  "under way to test",
  "whether the",
  "Raman effect can",
  "be made stronger",
  "with the help of",
  "Silver Foam and",
  "other materials",
  "that are small",
];
const BELOW = [
  "quantities of which can be made in any laboratory that has the",
  "usual equipment, and then be shipped to those who have none.",
];

it("keeps a paragraph whole where it flows around a picture", () => {
  const page = [text([...BESIDE, ...BELOW], { x: 50, y: 200, ...SIZE }), photo([160, 188, 380, 316])];
  expect(textsOf(page).filter(Boolean)).toEqual([[...BESIDE, ...BELOW].join(" ")]);
});

it("keeps the entries of a list beside a picture apart", () => {
  const foods = ["Apples", "Beets", "Broccoli", "Brown rice", "Buttermilk", "Cabbage", "Carrots", "Celery", "Cherries"];
  const last = "Whole grains of every kind, in bread, pasta or breakfast cereal";
  const page = [text([...foods, last], { x: 50, y: 200, ...SIZE }), photo([130, 188, 380, 316])];
  expect(textsOf(page).slice(0, 4).filter(Boolean)).toEqual(expect.arrayContaining(["Apples", "Beets", "Broccoli"]));
});

const unfinished = (name, count) => [
  paragraphLines(name)[0],
  ...times(count, () => "and so goes on for yet another line"),
];

it("reads the top of a last column after the column before it, when a box stands over the first two", () => {
  const rest = [...unfinished("and", 9), "until it is done."];
  const page = [
    text(["A note in a box runs across the first two of the three columns of", "this page."], {
      x: 40,
      y: 130,
      size: 9,
    }),
    text([...unfinished("First", 9), "to its end."], { x: 40, y: 190, size: 9 }),
    text(unfinished("Second", 4), { x: 225, y: 190, size: 9 }),
    text(rest, { x: 410, y: 120, size: 9 }),
    photo([225, 250, 412, 330]),
  ];
  expect(markdownOf(page)).toContain([...unfinished("Second", 4), ...rest].join(" "));
});

it("does not read the last column first for having been painted first", () => {
  const [left, right] = [[...unfinished("left", 4), "to its end."], unfinished("Right", 5)];
  const page = [text(right, { x: 322, y: 200 }), text(left, { y: 200 })];
  expect(textsOf(page)).toEqual([left.join(" "), right.join(" ")]);
});

it("finds columns under a picture that reaches over a title and their first lines", () => {
  const title = text("A title that runs across both of the columns", { x: 72, y: 170, size: 22 });
  const columns = [paragraph("First", { y: 200 }), paragraph("Second", { x: 322, y: 200 })];
  const texts = textsOf([photo([440, 140, 560, 250]), title, columns]);
  expect(texts.filter(Boolean).slice(1)).toEqual([paragraphText("First"), paragraphText("Second")]);
});

it("runs a sentence on into the next column at a name or a number", () => {
  const [start, rest] = [
    paragraphLines("First").slice(0, 3),
    ["24 hours later and then once more in the", "week after that."],
  ];
  expect(markdownOf([text(start, { y: 600 }), text(rest, { x: 322, y: 560 })])).toBe([...start, ...rest].join(" "));
});

it("reads on past an abbreviation at the end of a line", () => {
  const lines = ["Your income is exempt from U.S.", "tax under a treaty with the country where you live."];
  expect(textsOf(text(lines, { y: 300 }))).toEqual([lines.join(" ")]);
});
