import { expect, it } from "vitest";
import { textsOf } from "../../../test/fixtures/layout.ts";
import { picture, text } from "../../../test/fixtures/pdf.ts";

const FULL = "The first line of this text is as long as any other of them, and";
const REST = ["which prints the state of each disk, and then waits for one of the", "keys to be pressed."];
const PHOTO = { width: 2, height: 2, data: Uint8Array.of(0, 90, 180, 250) };
const LISTING = text(["$ disks --all", "$ disks --wait"], { y: 250, size: 9, monospace: true });

/** The first word of each block, where `between` parts a text that ends in `end` from its rest. */
const read = (between, end = "so is the second one, after which you are asked to run these") =>
  textsOf([text([FULL, end], { y: 200 }), between, text(REST, { y: 330 })]).map((each) => each.split(" ")[0]);

it.each([
  ["a listing", LISTING, "$"],
  ["one command", text("disks all wait", { y: 260, size: 9, monospace: true }), "disks"],
  ["a quotation", text("Look at each of the disks before you go on", { x: 90, y: 260, size: 9 }), "Look"],
])("leaves %s inside the sentence that leads into it", (_, between, word) => {
  expect(read(between)).toEqual(["The", word, "which"]);
});

it("leaves a picture inside a sentence whose line stops short for it", () => {
  expect(read(picture(PHOTO, [72, 230, 300, 310]), "so is not the second one, which")).toEqual(["The", "", "which"]);
});

it.each([
  ["a picture", picture(PHOTO, [72, 230, 300, 310]), [""]],
  ["a listing with a caption", [LISTING, text("Listing 1: Two commands", { y: 290, size: 9 })], ["$", "Listing"]],
])("reads a paragraph on past %s that floats in it", (_, between, words) => {
  expect(read(between)).toEqual(["The", "which", ...words]);
});
