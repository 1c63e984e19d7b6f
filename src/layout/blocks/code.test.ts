import { expect, it } from "vitest";
import { kindsOf, markdownOf, paragraph, paragraphText, textsOf } from "../../../test/fixtures/layout.ts";
import { box, text, textWidth, times } from "../../../test/fixtures/pdf.ts";

const CODE = { monospace: true, size: 9 };

/** One line of strings, and of `[string, style]` pairs. A number is blank paper, and `framed` draws a box. */
function line(y, parts) {
  let x = 72;
  return parts.map((part) => {
    const [words, style] = [part].flat();
    const left = x;
    x += typeof words === "number" ? words : textWidth(words, style);
    const frame = style?.framed ? box([left - 3, y - 10, x + 3, y + 4], { stroke: 0 }) : [];
    return typeof words === "number" ? [] : [frame, text(words, { x: left, y, ...style })];
  });
}

const OPENING = "The settings of the server are all kept together in one file named";

it.each([
  ["code", CODE],
  ["bold code", { ...CODE, bold: true }],
  ["bold type", { bold: true }],
])("goes on with a sentence into a line of %s", (_name, style) => {
  const page = [
    paragraph("First", { y: 200 }),
    line(300, [OPENING]),
    line(314, [["/etc/server/main.conf", style], "."]),
  ];
  expect(markdownOf(page)).toBe(`${paragraphText("First")}\n\n${OPENING} /etc/server/main.conf.`);
});

it("goes on with a sentence whose line had no room for a bracket and its code", () => {
  const short = "The settings of the server are in one file";
  const rest = ["(", ["/etc/server/main.conf", CODE], ") that is read again whenever it starts."];
  expect(textsOf([line(300, [short]), line(314, rest)])).toEqual([
    `${short} (/etc/server/main.conf) that is read again whenever it starts.`,
  ]);
});

it("takes the padding around code for no space before its punctuation", () => {
  expect(textsOf(line(300, ["Call it (", 4, ["send", CODE], 4, ") or ", ["stop", CODE], 4, "."]))).toEqual([
    "Call it (send) or stop.",
  ]);
});

it("makes no table of the frames around code in two lines", () => {
  const framed = { ...CODE, framed: true };
  const page = [
    line(300, [["send(letter)", framed], 4, ", ", 4, ["wait", framed], 4, " and"]),
    line(314, [["stop(all, now, quietly)", framed], 4, " are called."]),
  ];
  expect(kindsOf([paragraph("First", { y: 200 }), page])).not.toContain("table");
});

it("keeps code as code where it fills most of the page", () => {
  const code = times(8, (at) => `host server-${at} address 10.0.0.${at} weight one`);
  const page = [
    text(code, { y: 200, ...CODE }),
    text("The second group of hosts is used at night.", { y: 320 }),
    text(code, { y: 350, ...CODE }),
  ];
  expect(kindsOf(page)).toEqual(["code", "paragraph", "code"]);
});

it("takes code at the page's edge for no margin", () => {
  const page = [paragraph("First", { y: 600 }), text("send(letter);", { y: 750, ...CODE })];
  expect(kindsOf(page)).toEqual(["paragraph", "code"]);
});

it("takes the padding around a link for no space, and leaves a decimal its own", () => {
  expect(textsOf(line(300, [["streams", { color: 0x0000ff }], 3, "."]))).toEqual(["streams."]);
  expect(textsOf(line(300, ["with", 3, [".", { italic: true }], "5"]))).toEqual(["with .5"]);
});

it("joins a path whose first slash ends a line", () => {
  const page = [line(300, [`${OPENING} `, ["/", CODE]]), line(314, [["etc/main.conf", CODE], " on each host."])];
  expect(textsOf(page)).toEqual([`${OPENING} /etc/main.conf on each host.`]);
});

it("takes lines that end in comments for code, on a page that has nothing else", () => {
  const lines = ["int rows;  /* how many */", "int size;  /* how large */", "int kind;  // which one"];
  expect(markdownOf(text(lines, { y: 300, ...CODE }))).toBe(["```", ...lines, "```"].join("\n"));
});

it("does not join a comment's end to the next line, as it would a path's", () => {
  const lines = [
    "int rows; /* the number of rows that the table has */",
    "int size; /* the bytes that each row takes */",
  ];
  expect(textsOf(text(lines, { y: 300 }))).toEqual([lines.join(" ")]);
});

it.each(["$", "%", ">>>"])("takes one line after the prompt %s for code", (prompt) => {
  const page = [paragraph("First", { y: 200 }), text(`${prompt} make install`, { y: 280, ...CODE })];
  expect(kindsOf(page)).toEqual(["paragraph", "code"]);
});

it("keeps the first line of a printout with the rest, at the page's top and with no sign of code", () => {
  const printout = [
    text("ok two hosts", { y: 45, monospace: true }),
    text(["TASK boot order", "ok one host"], { y: 72, monospace: true }),
  ];
  expect(kindsOf([printout, paragraph("First", { y: 140 })])).toEqual(["code", "paragraph"]);
});
