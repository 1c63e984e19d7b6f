import { expect, it } from "vitest";
import { pageOf } from "../../test/fixtures/layout.ts";
import {
  annotation,
  box,
  FILLER,
  picture,
  prose,
  scan,
  table,
  text,
  textWidth,
  times,
} from "../../test/fixtures/pdf.ts";

const PHOTO = { width: 2, height: 2, data: Uint8Array.of(0, 90, 180, 250) };
const shift = (line: string) =>
  line.replace(/\S/g, (char) => String.fromCharCode(Math.max(33, char.charCodeAt(0) - 29)));
const renumber = (line: string) =>
  line.replace(/./g, (char) => String.fromCharCode(33 + [...new Set(line)].indexOf(char)));
const SHIFTED = times(4, () => shift(FILLER));
const paper = await scan("Words on paper");

it.each([
  ["prose", "text", prose("Report")],
  ["nothing", "blank", []],
  ["a title alone", "sparse", text("Report", { y: 300 })],
  ["a scan", "scan", paper],
  [
    "a scan with a footer",
    "scan",
    [
      paper,
      text(
        times(4, () => FILLER),
        { y: 750, size: 5 },
      ),
    ],
  ],
  ["a scan with an OCR layer", "ocr", [paper, prose("Report", { mode: 3 })]],
  ["a scan with OCR noise", "garbled", [paper, text("1 | I ~ l , i . ' ; 1 I - |", { mode: 3 })]],
  ["shifted codes", "garbled", text(SHIFTED)],
  [
    "the glyph numbers of a typewriter font",
    "garbled",
    text(
      times(4, () => renumber(FILLER)),
      { monospace: true, size: 9 },
    ),
  ],
  ["unmapped glyphs", "garbled", prose("Report", { font: "unmapped" })],
  [
    "prose with a stamp",
    "marked",
    [prose("Report"), annotation("Stamp", [300, 400, 400, 450], { appearance: box([300, 400, 400, 450]) })],
  ],
  ["prose over a large picture", "figure", [prose("Report"), picture(PHOTO, [40, 160, 570, 740])]],
  ["prose with a logo", "text", [prose("Report"), picture(PHOTO, [400, 160, 500, 220])]],
  ["a table of numbers", "text", table(times(12, (at) => ["1,204.50", `${at}.75`, "(310)", "8%"]))],
  ["dot leaders", "text", text(times(12, (at) => `Chapter heading ${".".repeat(80)} ${at + 1}`))],
  [
    "the variables of formulas",
    "text",
    [
      prose("Report"),
      [...shift(FILLER.replaceAll(" ", "").toLowerCase())].map((letter, at) =>
        text(letter, { x: 72 + 20 * (at % 20), y: 300 + 20 * Math.floor(at / 20), italic: true }),
      ),
    ],
  ],
  [
    "the signs of highlighted code",
    "text",
    [
      prose("Report"),
      times(130, (at) => {
        const place = { x: 72 + 40 * (at % 10), y: 300 + 20 * Math.floor(at / 10) };
        return [text("p", place), text("(){};<>=&*!#[]"[at % 14], { ...place, x: place.x + 6, bold: true })];
      }),
    ],
  ],
  [
    "a typed diagram",
    "text",
    text(
      [
        times(18, String).join("  "),
        `${"+--".repeat(18)}+`,
        "|      op      |in|              address              | mem reference",
        `${"+--".repeat(18)}+`,
        "<0:4> <5> mnemonic action",
      ],
      { monospace: true, size: 10 },
    ),
  ],
  [
    "a library's names",
    "text",
    [
      prose("Report"),
      text(
        [
          "mpfr_t mpfr_ptr mpfr_srcptr mpfr_prec_t MPFR_PREC_MIN MPFR_PREC_MAX",
          "MPFR_PREC_MIN MPFR_PREC_MAX mpfr_exp_t mpfr_rnd_t mpfr_flags_t MPFR_ mpfr_",
        ],
        { y: 400, monospace: true, size: 9 },
      ),
    ],
  ],
  ["blanks to fill in", "text", text([`Name ${"_".repeat(70)}`, `Date of birth ${"_".repeat(60)}`, FILLER, FILLER])],
  [
    "a list of codes",
    "text",
    text(
      times(5, (row) =>
        times(9, (at) => `U+0${(224 + 37 * row + 3 * at).toString(16).toUpperCase().padStart(3, "0")}`).join(" "),
      ),
    ),
  ],
  [
    "code",
    "text",
    text(
      times(8, (at) => `<<-${at} >&| [#_] $((a**b%c)) != ~x[@] {\\$} &&;`),
      { monospace: true },
    ),
  ],
  ["Chinese", "text", text(times(12, () => "公司董事会及全体董事保证报告内容的真实准确完整"))],
])("judges %s: %s", (_, kind, page) => {
  expect(pageOf(page).verdict.kind).toBe(kind);
});

it("withholds only the font that is garbled", () => {
  const { verdict, blocks } = pageOf([prose("Report"), text(SHIFTED, { y: 300, bold: true })]);
  expect(verdict.reason).toBe("some garbled text withheld");
  expect(blocks.map(({ text }) => text).join(" ")).toBe(["Report", ...times(4, () => FILLER)].join(" "));
});

it("only remarks on garbled labels in a small figure", () => {
  const page = pageOf([
    prose("Report"),
    picture(PHOTO, [72, 280, 300, 400]),
    text(SHIFTED, { y: 300, size: 4, bold: true }),
  ]);
  expect(page).toMatchObject({ verdict: { kind: "text" }, remarks: ["a figure's garbled labels withheld"] });
});

it("plans an image that holds all the ink of a sparse page", () => {
  const {
    box: [left, top, right, bottom],
    pixels,
  } = pageOf([text("Top left", { x: 20, y: 30 }), box([400, 500, 450, 560])]).imagePlan;
  expect([left < 20 / 612, top < 20 / 792, right > 450 / 612, bottom > 560 / 792, bottom < 0.8]).toEqual(
    times(5, () => true),
  );
  expect(pixels).toBeGreaterThan(300_000);
});

it("marks a few garbled words as unknown, and passes none of them off as text", () => {
  const page = pageOf([prose("Report"), text(SHIFTED[0].slice(0, 50), { y: 300, bold: true })]);
  expect(page.blocks.at(-1).text).toMatch(/^[\ufffd ]+$/);
  expect(page).toMatchObject({ verdict: { kind: "text" }, remarks: [expect.stringContaining("does not name")] });
});

it("keeps acronyms that are said so often that they seem a shifted code", () => {
  const names = "DGELS CGEQRF CGEQRF CUNGQR CGEMM CGEQRF CUNGQR work lwork work";
  expect(pageOf([prose("Report"), text(names, { y: 300, bold: true })]).blocks.at(-1).text).toBe(names);
});

it("finds the real words of a font that parts them only by gaps", () => {
  const words = ["signs", "that", "shells", "treat", "apart"];
  const lefts = words.map((_, at) => 72 + textWidth(words.slice(0, at).join("")) + 3 * at);
  const signs = times(5, (at) => `<<${at} >&| [#_] $(*%) != ~[@] {;}`);
  const page = pageOf([text(signs, { y: 200 }), words.map((word, at) => text(word, { x: lefts[at], y: 300 }))]);
  expect(page.blocks.at(-1).text).toBe(words.join(" "));
});
