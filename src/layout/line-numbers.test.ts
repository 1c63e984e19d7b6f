import { expect, it } from "vitest";
import { textsOf } from "../../test/fixtures/layout.ts";
import { text, times } from "../../test/fixtures/pdf.ts";

const line = (side: string, at: number) => `${side} line number ${at + 101} goes on about like this`;

it("takes the numbers out of a patent's gutter", () => {
  const page = times(30, (at) => [
    text(line("left", at), { x: 290, y: 150 + 12 * at, size: 10, align: "right" }),
    at % 5 === 4 ? text(`${at + 1}`, { x: 299, y: 150 + 12 * at, size: 8, align: "center" }) : [],
    text(line("right", at), { x: 308, y: 150 + 12 * at, size: 10 }),
  ]);
  const expected = [...["left", "right"].flatMap((side) => times(30, (at) => line(side, at))), "5 10 15 20 25 30"];
  expect(textsOf(page).join(" ")).toBe(expected.join(" "));
});

it("leaves a column of numbers that is part of the text", () => {
  const lines = times(40, (at) => `row ${at + 10} of the list goes on about like this`);
  expect(textsOf(text(lines, { y: 120 })).join(" ")).toBe(lines.join(" "));
});

const numbered = (lines: string[]) =>
  lines.map((each, at) => [
    text(`${at + 41}`, { x: 55, y: 100 + 22 * at, align: "right" }),
    text(each, { y: 100 + 22 * at }),
  ]);

it("reads a manuscript past the number of each line", () => {
  const lines = times(20, (at) => line("its", at));
  expect(textsOf(numbered(lines))).toEqual([lines.join(" "), times(20, (at) => at + 41).join(" ")]);
});

it("reads past numbers that are painted apart from their lines, though no sentence wraps", () => {
  const lines = numbered(times(20, (at) => line("Its", at)));
  expect(textsOf([lines.map(([, words]) => words), lines.map(([number]) => number)]).at(-1)).toBe(
    times(20, (at) => at + 41).join(" "),
  );
});

it("leaves each number of a long list with its item", () => {
  const lines = times(20, (at) => line("Its", at));
  expect(textsOf(numbered(lines)).join(" ")).toMatch(/^41\sIts line .* 42\sIts line/s);
});

it("leaves each number with its paragraph", () => {
  const page = times(14, (at) => [
    text(`${at + 41}`, { x: 55, y: 100 + 40 * at, align: "right" }),
    text([line("Its", at), line("and", at)], { y: 100 + 40 * at }),
  ]);
  expect(textsOf(page).join(" ")).toMatch(/^41\sIts line .* 42\sIts line/s);
});

it("leaves each message of a table with its number, though they start in lower case", () => {
  const messages = times(20, (at) =>
    at % 6
      ? "the lock table has no room left"
      : "the region was made by another version of the library, and cannot be joined",
  );
  expect(textsOf(numbered(messages)).join(" ")).toMatch(/^41\sthe region .* 42\sthe lock table/s);
});
