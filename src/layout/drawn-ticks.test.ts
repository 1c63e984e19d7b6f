import { expect, it } from "vitest";
import { textsOf } from "../../test/fixtures/layout.ts";
import { box, raw, text } from "../../test/fixtures/pdf.ts";

const option = (label: string, y: number, isTicked: boolean) => [
  box([72, y - 9, 82, y + 1], { stroke: 0 }),
  isTicked ? raw(`74 ${796 - y} m 76.5 ${793 - y} l 81 ${800 - y} l S`) : [],
  text(label, { x: 88, y }),
];

it("reads the tick boxes of a flattened form", () => {
  expect(textsOf([option("Owner", 300, false), option("Tenant", 320, true)])).toEqual(["[ ] Owner", "[x] Tenant"]);
});

it("takes squares that are all alike for icons", () => {
  expect(textsOf([option("Owner", 300, true), option("Tenant", 330, true)]).join(" ")).toBe("Owner Tenant");
});

it("takes the solid squares of a chart for no tick boxes", () => {
  const markers = [300, 320].map((y) => box([72, y - 9, 82, y + 1], { fill: 0x004586 }));
  const page = [markers, option("Owner", 300, false), option("Tenant", 320, true)];
  expect(textsOf(page).join(" ")).not.toContain("[");
});
