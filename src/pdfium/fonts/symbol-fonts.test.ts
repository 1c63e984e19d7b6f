import { expect, it } from "vitest";
import { decodeSymbol } from "./symbol-fonts.ts";

it.each([
  ["Wingdings-Regular", "\uf078", "☒"],
  ["Wingdings-Regular", "\uf0a8", "☐"],
  ["Wingdings", "\uf0a7", "•"],
  ["Wingdings2", "R", "☑"],
  ["Wingdings 2", "\uf0a3", "☐"],
  ["Wingdings 3", "x", "•"],
  ["Webdings", "a", "✓"],
])("reads the tick boxes and bullets of %s: %j is %s", (font, char, expected) => {
  expect(decodeSymbol(char, font)).toBe(expected);
});
