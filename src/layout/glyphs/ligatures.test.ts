import { expect, it } from "vitest";
import { pageOf, textsOf } from "../../../test/fixtures/layout.ts";
import { text, textWidth } from "../../../test/fixtures/pdf.ts";

const read = (line: string, options?) => textsOf(text(line.replaceAll("_", "\ufffd"), { y: 300, ...options }))[0];

it.each([
  ["See the op_ons for more informa_on on Mar_nez", "See the options for more information on Martinez"],
  ["It was wri_en in a le_er that came today", "It was written in a letter that came today"],
  ["The page is at h_ps://example.org for all users", "The page is at https://example.org for all users"],
])("restores the unnamed ligature in %j", (line, expected) => {
  expect(read(line)).toBe(expected);
});

it.each([
  ["two ligatures fit", "They have read the en_re book about it", {}],
  ["the glyph is narrow", "That was a na_ve thing for them to say", { advance: 300 }],
  ["the page is not English", "Wir haben nichts _ber diese Sache gewusst", {}],
])("leaves a glyph unknown where %s", (_why, line, options) => {
  expect(read(line, options)).toBe(line.replace("_", "\ufffd"));
});

it("gives each letter of a restored ligature a box, and no remark", () => {
  const { words, remarks } = pageOf(text("See the op\ufffdons that are here", { y: 300 }));
  expect(words.find(({ text }) => text === "options").boxes).toHaveLength(7);
  expect(remarks).toEqual([]);
});

it("restores a ligature that has a font of its own", () => {
  const x = 72 + textWidth("See the op");
  const line = [text("See the op"), text("\ufffd", { x, advance: 550 }), text("ons here", { x: x + 0.55 * 11 })];
  expect(textsOf(line)).toEqual(["See the options here"]);
});
