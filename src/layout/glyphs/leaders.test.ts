import { expect, it } from "vitest";
import { kindsOf, markdownOf, textsOf } from "../../../test/fixtures/layout.ts";
import { text, textWidth, times } from "../../../test/fixtures/pdf.ts";

/** Dots on a grid that all lines share, from the label's end to the value. */
const entry = (y: number, label: string, value: string, step: number) => [
  text(label, { y }),
  times(20, (at) => 420 - step * at)
    .filter((x) => x > 78 + textWidth(label))
    .toReversed()
    .map((x) => text(".", { x, y })),
  text(value, { x: 470, y, align: "right" }),
];

it("keeps an ellipsis, and drops a leader", () => {
  expect(textsOf(text("Wait... Price ............ high", { y: 300 }))).toEqual(["Wait... Price high"]);
});

it("makes no table of a contents page whose dots are far apart", () => {
  const page = ["Preface", "Results", "Methods", "Index"].map((title, at) =>
    entry(200 + 16 * at, title, `${1 + 9 * at}`, 21),
  );
  expect(kindsOf(page)).not.toContain("table");
  expect(textsOf(page)[1]).toMatch(/^Results \.+ 10$/);
});

it("drops the last dots of a leader that a long label leaves little room for", () => {
  const long = "Other income, from the schedule that is attached to this return too";
  const page = ["Wages", long, "Interest"].map((label, at) => entry(200 + 16 * at, label, `${at + 1},200`, 12));
  expect(markdownOf(page)).toContain(`| ${long} | 2,200 |`);
});
