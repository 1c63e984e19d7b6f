import { expect, it } from "vitest";
import { kindsOf, markdownOf, paragraph, paragraphText, textsOf } from "../../test/fixtures/layout.ts";
import { box, picture, raw, rule, scan, text, times } from "../../test/fixtures/pdf.ts";

const PHOTO = { width: 2, height: 2, data: Uint8Array.of(0, 90, 180, 250) };

it("leaves a comment with a picture's box, in its place", () => {
  const page = [paragraph("First", { y: 120 }), picture(PHOTO, [61.2, 198, 306, 396]), paragraph("Second", { y: 430 })];
  expect(markdownOf(page).split("\n\n")).toEqual([
    paragraphText("First"),
    "<!-- figure: page 1, box 0.10,0.25,0.50,0.50 -->",
    paragraphText("Second"),
  ]);
});

it("takes bars on grid lines for a chart, with its labels, and not for a table", () => {
  const grid = times(5, (at) => [
    rule([100, 200 + 40 * at, 400, 200 + 40 * at]),
    text(`${40 - 10 * at}`, { x: 95, y: 204 + 40 * at, align: "right" }),
  ]);
  const bars = [40, 23, 12, 27].map((value, at) => [
    box([130 + 65 * at, 360 - 4 * value, 160 + 65 * at, 360], { fill: 0x3366cc }),
    text(`${value}`, { x: 138 + 65 * at, y: 356 - 4 * value }),
  ]);
  const page = [grid, bars, text("Units", { x: 70, y: 300, angle: 90 }), paragraph("First", { y: 450 })];
  const kinds = kindsOf(page);
  expect([kinds[0], kinds.includes("table")]).toEqual(["figure", false]);
  expect(textsOf(page).slice(-2)).toEqual(["Units", paragraphText("First")]);
});

it("sees no figure in an icon, a panel behind text, or a scan", async () => {
  expect(
    kindsOf([
      picture(PHOTO, [40, 190, 56, 206]),
      box([66, 180, 290, 260], { fill: 0xeeeeee }),
      paragraph("First", { y: 200 }),
    ]),
  ).toEqual(["paragraph"]);
  expect(kindsOf(await scan("Words"))).toEqual([]);
});

it("keeps a picture with text on it in its place", () => {
  const page = [
    paragraph("First", { y: 120 }),
    picture(PHOTO, [60, 200, 500, 400]),
    text("Harbour", { y: 380 }),
    paragraph("Second", { y: 430 }),
  ];
  expect(kindsOf(page)).toEqual(["paragraph", "figure", "paragraph", "paragraph"]);
});

it("takes a framed list with drawn bullets for no figure", () => {
  const items = times(8, (at) => [
    raw(`80 ${592 - 14 * at} m 80 ${596 - 14 * at} 84 ${596 - 14 * at} 84 ${594 - 14 * at} c 82 ${592 - 14 * at} l f`),
    text(`Topic ${at}`, { x: 92, y: 202 + 14 * at }),
  ]);
  expect(kindsOf([box([72, 185, 500, 320], { stroke: 0 }), items])).toEqual(times(8, () => "list-item"));
});

it("takes a curve of very short steps for a figure", () => {
  const step = (at: number) => `${100 + at / 2} ${400 + 60 * Math.sin(at / 60)}`;
  expect(kindsOf([paragraph("First"), times(500, (at) => raw(`${step(at)} m ${step(at + 1)} l S`))])).toContain(
    "figure",
  );
});

it("leaves a plot's markers out of its labels", () => {
  const markers = times(200, (at) => text("●", { x: 110 + ((at * 37) % 180), y: 310 + ((at * 23) % 80) }));
  const lines = times(3, (at) => raw(`100 392 m 300 ${452 + 20 * at} l S`));
  expect(textsOf([paragraph("First"), lines, markers, text("income", { x: 200, y: 380 })]).slice(1)).toEqual([
    "",
    "income",
  ]);
});

const CURVES = times(3, (at) => raw(`100 392 m 400 ${492 + 20 * at} l S`));

it("keeps each wrapped label of a chart whole, with its value", () => {
  const labels = [
    text(["Recreational", "riders", "34%"], { x: 160, y: 300, align: "center" }),
    text(["Coaches", "7%"], { x: 320, y: 300, align: "center" }),
  ];
  expect(textsOf([paragraph("First"), CURVES, labels]).slice(2)).toEqual(["Recreational riders 34%", "Coaches 7%"]);
});

it("keeps the entries of a legend apart, though they are alike in width", () => {
  const entries = ["North", "South", "Model"];
  expect(textsOf([paragraph("First"), CURVES, text(entries, { x: 160, y: 300 })]).slice(2)).toEqual(entries);
});
