import { expect, it } from "vitest";
import { pageOf, textsOf } from "../../test/fixtures/layout.ts";
import { text, textWidth, times } from "../../test/fixtures/pdf.ts";

const LINE = "and this line runs on to the very edge of";
const RIGHT = 72 + textWidth(LINE) + 14;
const column = (lines, x, y = 200) => text(lines, { x, y, leading: 14 });

it("keeps two columns apart where a line of one juts across the gutter", () => {
  const left = times(11, () => LINE).with(5, `${LINE} 24824`);
  const right = [`Then ${LINE}`, ...times(10, () => LINE)];
  const page = [column([...left, "its column."], 72), column([...right, "the page."], RIGHT)];
  expect(textsOf(page)).toEqual([`${left.join(" ")} its column.`, `${right.join(" ")} the page.`]);
});

it("takes the lines around an overfull one for full, and gives the block a box that holds it", () => {
  const ended = "and this line runs on to the very edge.";
  const lines = [...times(5, () => LINE), `${LINE} 24824-24837`, LINE, ended, "It goes on."];
  const { blocks, width } = pageOf(column(lines, 72));
  expect(blocks).toHaveLength(1);
  expect(blocks[0].box[2] * width).toBeCloseTo(72 + textWidth(lines[5]), 0);
});

it("takes a number close under two columns for the page's", () => {
  const lines = times(6, () => LINE);
  const page = [column(lines, 90, 650), column(lines, 320, 650), text("17", { x: 306, y: 737, align: "center" })];
  expect(pageOf(page).printedNumber).toBe("17");
});
