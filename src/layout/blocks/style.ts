import type { Line } from "../lines.ts";

/** A line has a style when this share of its characters has. */
const MOST = 0.85;

export interface LineStyle {
  isBold: boolean;
  isItalic: boolean;
  isMonospace: boolean;
  /** The level of its heading tag, else 0. */
  headingLevel: number;
}

export function styleOf(line: Line): LineStyle {
  line.style ??= findStyle(line);
  return line.style;
}

export const areBold = (lines: Line[]): boolean => lines.every((line) => styleOf(line).isBold);

function findStyle({ words }: Line): LineStyle {
  let all = 0;
  let bold = 0;
  let italic = 0;
  let monospace = 0;
  for (const { text, run } of words) {
    all += text.length;
    if (run.font.bold) bold += text.length;
    if (run.font.italic) italic += text.length;
    if (run.font.monospace) monospace += text.length;
  }
  const most = MOST * all;
  const headingLevel = Math.min(words[words.length >> 1]!.run.headingLevel, words.at(-1)!.run.headingLevel);
  return { isBold: bold >= most, isItalic: italic >= most, isMonospace: monospace >= most, headingLevel };
}
