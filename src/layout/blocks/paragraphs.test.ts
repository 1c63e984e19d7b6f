import { expect, it } from "vitest";
import {
  kindsOf,
  markdownOf,
  paragraph,
  paragraphLines,
  paragraphText,
  textsOf,
} from "../../../test/fixtures/layout.ts";
import { box, text, textWidth } from "../../../test/fixtures/pdf.ts";

const CODE = { monospace: true };
const TEXT = paragraph("Then", { y: 400 });

/** A line whose spaces are stretched until it ends at 300. */
function justified(line, y) {
  const words = line.split(" ");
  const space = (228 - textWidth(words.join(""))) / (words.length - 1);
  return words.map((word, at) => text(word, { x: 72 + textWidth(words.slice(0, at).join("")) + at * space, y }));
}

const FULL = "and this line of the text runs on to the edge";

it.each([
  ["a sentence", "of the column, where it comes to rest.", {}, "Internationalisation"],
  ["a bold title", "Retries and the order of events", { bold: true }, "internationalisation"],
])("ends a justified paragraph at %s that leaves no room for the next word", (_, last, style, word) => {
  const opening = style.bold ? [] : [justified(FULL, 186)];
  const rest = [`${word} comes in the next part`, FULL, FULL];
  const page = [opening, text(last, { y: 200, ...style }), rest.map((line, at) => justified(line, 214 + 14 * at))];
  expect(textsOf(page).at(-1)).toBe(rest.join(" "));
});

it.each(["Fig.", "Eq.", "Tab."])("goes on after %s with a number that looks like a list's", (abbreviation) => {
  const lines = [
    `The results of all the runs are given in ${abbreviation}`,
    "6. They agree with those of the first year.",
  ];
  expect(kindsOf(text(lines, { y: 200 }))).toEqual(["paragraph"]);
});

it("starts a caption afresh after a full line", () => {
  const lines = ["Most of those who were asked agreed with it.", "Figure 8: What those who were asked said"];
  expect(textsOf(text(lines, { y: 200 }))).toEqual(lines);
});

it("ends a list's item where its text stops hanging", () => {
  const page = [
    text("•", { y: 200 }),
    text(["Other vendors work too, if you follow their", "own notes on machines, keys and access"], {
      x: 86,
      y: 200,
      leading: 14,
    }),
    text("Once you are in, go on with the next step.", { y: 228 }),
  ];
  expect(kindsOf(page)).toEqual(["list-item", "paragraph"]);
});

it.each([
  ["hangs", 110],
  ["starts under its number", 72],
])("keeps a numbered heading whole whose second line %s", (_, x) => {
  const style = { size: 14, bold: true };
  const page = [
    text("4.4", { y: 360, ...style }),
    text("Preliminaries for the Table", { x: 110, y: 360, ...style }),
    text("Encoding", { x, y: 377, ...style }),
    TEXT,
  ];
  expect(textsOf(page)).toEqual(["4.4 Preliminaries for the Table Encoding", paragraphText("Then")]);
});

it("takes a name that starts in lower case for the start of a heading", () => {
  expect(kindsOf([text("macOS setup", { y: 378, size: 16 }), TEXT])).toEqual(["heading", "paragraph"]);
});

it("keeps a web address whole that wraps into a line of its own", () => {
  const lead = "The program can be had from this address: ";
  const page = [
    TEXT,
    text(lead, { y: 200 }),
    text("https://files.", { x: 72 + textWidth(lead), y: 200, ...CODE }),
    text("example.org/program/latest", { y: 214, ...CODE }),
    text(".", { x: 72 + textWidth("example.org/program/latest", CODE), y: 214 }),
    text("It is free of charge.", { y: 228 }),
  ];
  expect(textsOf(page)[0]).toBe(`${lead}https://files.example.org/program/latest.`);
});

it("goes on after a line that is code but for its sentence's full stop", () => {
  const name = "github_repository_publication_requests";
  const page = [
    TEXT,
    text("The new column is added to the table that is called", { y: 200 }),
    text(name, { y: 214, ...CODE }),
    text(".", { x: 72 + textWidth(name, CODE), y: 214 }),
    text("Nothing else changes in this version.", { y: 228 }),
  ];
  expect(textsOf(page)).toHaveLength(2);
});

it("takes bullets before names in a typewriter font for a list", () => {
  const names = ["database.properties", "database.script"];
  const items = names.map((name, at) => [
    text("•", { y: 200 + 14 * at }),
    text(name, { x: 86, y: 200 + 14 * at, ...CODE }),
  ]);
  expect(markdownOf([items, TEXT])).toBe(`- ${names.join("\n- ")}\n\n${paragraphText("Then")}`);
});

it("takes the stretched space after a sentence for no gap between cells", () => {
  const words = "Jeffrey Wu, Alec Radford and Dario Amodei. 2020.".split(" ");
  const startOf = (at) => 72 + textWidth(words.slice(0, at).join("")) + 5 * at + (at === words.length - 1 ? 7 : 0);
  const page = [
    words.map((word, at) => text(word, { x: startOf(at), y: 200 })),
    text("Scaling laws for models of language.", { y: 214 }),
  ];
  expect(textsOf(page)).toHaveLength(1);
});

it("keeps a centred heading in small capitals whole", () => {
  const smallCapitals = (line, y) => {
    const parts = line
      .split(/(?<=[A-Z])(?=[a-z])|(?<=[a-z])(?= )/)
      .map((part) => [part.toUpperCase(), { size: /[a-z]/.test(part) ? 8 : 10 }]);
    const widthOf = (count) => parts.slice(0, count).reduce((sum, part) => sum + textWidth(...part), 0);
    return parts.map(([part, style], at) => text(part, { x: 172 - widthOf() / 2 + widthOf(at), y, ...style }));
  };
  const page = [
    smallCapitals("I. Comparison Between Domestic", 370),
    smallCapitals("Platform Models", 382),
    paragraph("Then", { y: 398, size: 10, leading: 12 }),
  ];
  expect(textsOf(page)[0]).toBe("I. COMPARISON BETWEEN DOMESTIC PLATFORM MODELS");
});

it("reads small numbers on discs as the markers of a list", () => {
  const items = ["Swirl the electrode", "Note the reading"];
  const page = items.map((item, at) => [
    box([68, 192 + 16 * at, 78, 202 + 16 * at], { fill: 0x000080 }),
    text(`${at + 1}`, { x: 71.3, y: 199 + 16 * at, size: 6, color: 0xffffff }),
    text(item, { x: 83, y: 200 + 16 * at }),
  ]);
  expect(markdownOf(page)).toBe("1. Swirl the electrode\n2. Note the reading");
});

it("goes on in the next column after a comma, though a footnote is painted between", () => {
  const lines = paragraphLines("First");
  const page = [
    text([...lines.slice(0, 3), "as was shown for larger models (Lin,"], { y: 620 }),
    text("* A note on the method of this study.", { y: 690, size: 8 }),
    text(["2023) and then again in the next year by", ...lines.slice(1)], { x: 320, y: 606 }),
  ];
  expect(markdownOf(page)).toContain("(Lin, 2023) and");
});
