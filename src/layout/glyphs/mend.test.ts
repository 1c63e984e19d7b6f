import { expect, it } from "vitest";
import { textsOf } from "../../../test/fixtures/layout.ts";
import { raw, rule, text, textWidth } from "../../../test/fixtures/pdf.ts";

it("composes an accent that is drawn apart from its letter", () => {
  const x = 72 + textWidth("caf");
  expect(textsOf([text("cafe", { y: 300 }), text("´", { x, y: 300 })])).toEqual(["café"]);
});

it("says text that is drawn twice for boldness once", () => {
  expect(textsOf([text("Total due", { y: 300 }), text("Total due", { x: 72.3, y: 300 })])).toEqual(["Total due"]);
});

it("writes a ligature as its letters", () => {
  expect(textsOf(text("oﬃce ﬂoor", { y: 300 }))).toEqual(["office floor"]);
});

it("keeps the words of a title whose letters are set slightly apart", () => {
  const title = raw("BT /F 10 Tf 1.3 Tc 72 500 Td [(GO) 30 (VERNMENT W) 40 (ATER)] TJ ET");
  expect(textsOf(title)).toEqual(["GOVERNMENT WATER"]);
});

it("reads an underscore that is drawn as a rule, and no underline as one", () => {
  const x = 72 + textWidth("max");
  const stroke = rule([x + 0.6, 299.8, x + 4, 299.8], { width: 0.4 });
  expect(textsOf([text("max", { y: 300 }), stroke, text("depth", { x: x + 4, y: 300 })])).toEqual(["max_depth"]);
  expect(textsOf([text("maxi", { y: 300 }), stroke])).toEqual(["maxi"]);
});
