import { hash } from "node:crypto";
import type { Block } from "../core/blocks.ts";
import { sumOf } from "../core/collections.ts";
import type { Box } from "../core/geometry.ts";
import { areaOfBox } from "../core/geometry.ts";
import { lacksText, type Page, type VerdictKind } from "../core/page.ts";
import type { Transcript } from "../transcribe/transcriber.ts";

export interface OpenHeading {
  level: number;
  text: string;
}

export interface StoredField {
  name: string;
  value: string;
  page: number;
  bbox: Box | null;
  /** The model's own, from 0 to 1. */
  confidence: number;
  /** The value was found, whole, among the page's own glyphs. */
  verified: boolean;
  blockId: string | null;
  /** Why it is not verified. */
  reason?: string;
}

/** All that the store knows of a page. */
export interface StoredPage {
  number: number;
  printedNumber?: string;
  verdict: VerdictKind;
  /** The headings from earlier pages under which this one starts. */
  headings: OpenHeading[];
  blocks: Block[];
  transcript?: Transcript & { box: Box };
  fields: StoredField[];
}

/** A page of few words under a picture this large, such as a slide, says most of it in the picture. */
const TELLING_FIGURE_SHARE = 0.3;

export const hashContent = (content: string | Uint8Array): string => hash("sha256", content, "base64url");

export const findTranscriptId = (page: number): string => `p${page}-t`;

/** The share of the page that its figures take. */
export const measureFigures = (blocks: Block[]): number =>
  sumOf(blocks, (block) => (block.kind === "figure" ? areaOfBox(block.box) : 0));

/** Whether the blocks alone would leave the page out of a search. */
export function wantsTranscript({ verdict, blocks }: Page): boolean {
  if (verdict.kind !== "sparse") return lacksText(verdict);
  return measureFigures(blocks) >= TELLING_FIGURE_SHARE || blocks.every(({ text }) => text === "");
}

/** The headings that stand over whatever follows `block`. */
export function followHeadings(headings: OpenHeading[], block: Block): OpenHeading[] {
  if (block.kind !== "heading") return headings;
  return [...headings.filter(({ level }) => level < block.level), { level: block.level, text: block.text }];
}

/** Another layout numbers the blocks anew, so the field goes to the smallest block that holds its value. */
export function relinkField(field: StoredField, blocks: Block[]): StoredField {
  const { bbox, blockId, page } = field;
  if (!bbox || !blockId || blockId === findTranscriptId(page)) return field;
  const [x, y] = [(bbox[0] + bbox[2]) / 2, (bbox[1] + bbox[3]) / 2];
  const holders = blocks.filter(({ text, box }) => text && x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3]);
  return { ...field, blockId: holders.sort((a, b) => areaOfBox(a.box) - areaOfBox(b.box))[0]?.id ?? null };
}
