import { expect, it } from "vitest";
import { cellsOf, paragraph, textsOf } from "../../../test/fixtures/layout.ts";
import { table, text, times } from "../../../test/fixtures/pdf.ts";
import { toLogicalOrder } from "./bidi.ts";

const backwards = (word: string) => [...word].reverse();
const read = (glyphs: string[], isMainlyRightToLeft: boolean) =>
  toLogicalOrder(
    glyphs.map((text) => ({ text })),
    isMainlyRightToLeft,
  )
    .map(({ text }) => text)
    .join("");

it("keeps numbers and Latin words forwards inside Hebrew", () => {
  expect(read([..."12.5 ", ...backwards("מחיר"), ..." Acme Ltd ", ...backwards("חברת")], true)).toBe(
    "חברת Acme Ltd מחיר 12.5",
  );
});

it("turns only the Arabic in a Latin line", () => {
  expect(read([..."say ", ...backwards("مرحبا"), ..." now"], false)).toBe("say مرحبا now");
});

it("keeps the letters of a lam-alef ligature in order", () => {
  expect(read(["م", "لا", "س"], true)).toBe("سلام");
});

it.each([
  ["(", ")"],
  [")", "("],
])("faces brackets that are named %s and %s from the left", (left, right) => {
  expect(read([left, ...backwards("עולם"), right, " ", ...backwards("שלום")], true)).toBe("שלום (עולם)");
});

it("reads the columns of a table from the right, however many figures it has", () => {
  const cells = [
    ["סכום", "שם"],
    ["1,234,567.00", "דן"],
    ["7,654,321.00", "רות"],
  ];
  const flipped = cells.map((each) => each.map((cell) => (/\d/.test(cell) ? cell : backwards(cell).join(""))));
  expect(cellsOf(table(flipped, { y: 200 }))).toEqual([cells.map((each) => each.toReversed())]);
});

it("reads each paragraph of a bilingual page in its own direction", () => {
  const hebrew = text(`.Acme ${backwards("החשבון נשלח היום אל").join("")}`, { y: 300 });
  expect(textsOf([paragraph("First", { y: 200 }), hebrew])[1]).toBe("החשבון נשלח היום אל Acme.");

  const english = `The word ${backwards("שלום").join("")} is how all of the letters in this file begin.`;
  const letter = text(
    times(4, () => "החשבון נשלח היום אל כל הלקוחות של החברה בעיר"),
    { y: 200, rtl: true },
  );
  expect(textsOf([letter, text(english, { y: 320 })]).at(-1)).toBe(
    "The word שלום is how all of the letters in this file begin.",
  );
});

it("takes a lone bracket before a comma for a closing one", () => {
  expect(read([...backwards("עולם"), " ", ",", ")", ...backwards("שלום")], true)).toBe("שלום), עולם");
});
