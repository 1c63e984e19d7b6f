import { expect, it } from "vitest";
import { markdownOf } from "../../../test/fixtures/layout.ts";
import { annotation, box, link, rule, text, textWidth } from "../../../test/fixtures/pdf.ts";

const over = (before: string, word: string): [number, number, number, number] => {
  const left = 72 + textWidth(before);
  return [left, 290, left + textWidth(word), 303];
};
const LINE = text("Pay 100 or read the terms", { y: 300 });

it("shows text under a strike-out annotation as struck", () => {
  expect(markdownOf([LINE, annotation("StrikeOut", over("Pay ", "100"))])).toBe("Pay ~~100~~ or read the terms");
});

it("tells a line through text from one under it", () => {
  const [from, , to] = over("Pay ", "100");
  expect(markdownOf([LINE, rule([from, 296.5, to, 296.5])])).toBe("Pay ~~100~~ or read the terms");
  expect(markdownOf([LINE, rule([from, 301.5, to, 301.5])])).toBe("Pay 100 or read the terms");
});

const [left, , right] = over("Pay ", "100 or read");
const stroke = (y: number, color = 0) => rule([left, y, right, y], { color });

it.each([
  ["behind a label's own patch", [stroke(296.5), box([70, 288, 200, 304], { fill: 0xffffff }), LINE]],
  ["that is the side of a box", [LINE, box([left, 296.5, right, 340], { stroke: 0 })]],
  ["that is a stripe of a gradient", [[296, 296.5, 297].map((y, at) => stroke(y, 0xddddf0 + at)), LINE]],
])("does not take a line %s for a strike-out", (_, page) => {
  expect(markdownOf(page)).toBe("Pay 100 or read the terms");
});

it("shows text as struck under a double line, and on a shaded ground", () => {
  expect(markdownOf([LINE, stroke(296), stroke(297.5)])).toBe("Pay ~~100 or read~~ the terms");
  const shading = box([70, 288, 200, 304], { fill: 0xeeeeee });
  expect(markdownOf([shading, stroke(296.5), LINE])).toBe("Pay ~~100 or read~~ the terms");
});

it("keeps a link's target only where it adds something and is safe", () => {
  const linked = (url: string) => markdownOf([LINE, link(over("Pay 100 or read the ", "terms"), url)]);
  expect(linked("https://example.com/a(b)")).toBe("Pay 100 or read the [terms](https://example.com/a%28b%29)");
  expect(linked("javascript:alert(1)")).toBe("Pay 100 or read the terms");
  const spelled = [text("example.com", { y: 300 }), link(over("", "example.com"), "https://example.com/")];
  expect(markdownOf(spelled)).toBe("example.com");
});
