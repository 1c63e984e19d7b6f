import { titleKey } from "../core/content.ts";
import type { DocumentDetails, OutlineEntry } from "../core/page.ts";
import { range } from "../core/ranges.ts";
import { toOneLine } from "../core/text.ts";
import { isCutShort, type PdfFile } from "./file.ts";

const FORM_TYPE_DYNAMIC_XFA = 2;
const MAX_BOOKMARKS = 10_000;
const MAX_NAMED_FILES = 20;
const METADATA_KEYS = {
  title: "Title",
  author: "Author",
  subject: "Subject",
  keywords: "Keywords",
  creator: "Creator",
  producer: "Producer",
  created: "CreationDate",
  modified: "ModDate",
};

export interface FileFacts {
  pageCount: number;
  needsPassword: boolean;
  embeddedFileCount: number;
  /** The first few. */
  embeddedFileNames: string[];
  /** A form that only Adobe's readers can lay out, so that the pages are a placeholder. */
  isDynamicXfa: boolean;
  isCutShort: boolean;
}

export function readFacts({ engine, handle, needsPassword, bytes }: PdfFile): FileFacts {
  const { api } = engine;
  const embeddedFileCount = api.FPDFDoc_GetAttachmentCount(handle);
  const embeddedFileNames = range(0, Math.min(embeddedFileCount, MAX_NAMED_FILES) - 1).map((index) => {
    const attachment = api.FPDFDoc_GetAttachment(handle, index);
    return toOneLine(engine.readUtf16((buffer, length) => api.FPDFAttachment_GetName(attachment, buffer, length)));
  });
  const isDynamicXfa = api.FPDF_GetFormType(handle) === FORM_TYPE_DYNAMIC_XFA;
  return {
    pageCount: api.FPDF_GetPageCount(handle),
    needsPassword,
    embeddedFileCount,
    embeddedFileNames,
    isDynamicXfa,
    isCutShort: isCutShort(bytes),
  };
}

export function readDetails(file: PdfFile): DocumentDetails {
  const { engine, handle } = file;
  const { api } = engine;
  const entries = Object.entries(METADATA_KEYS).map(([name, entry]) => {
    const key = engine.key(entry);
    const value = toOneLine(engine.readUtf16((buffer, length) => api.FPDF_GetMetaText(handle, key, buffer, length)));
    return [name, entry.endsWith("Date") ? toIsoDate(value) : value];
  });
  const bookmarks = listBookmarks(file).map(({ bookmark, title, level }): OutlineEntry => {
    const destination = api.FPDFBookmark_GetDest(handle, bookmark);
    const index = destination ? api.FPDFDest_GetDestPageIndex(handle, destination) : -1;
    return index < 0 ? { title, level } : { title, level, page: index + 1 };
  });
  return { metadata: Object.fromEntries(entries.filter(([, value]) => value)), bookmarks };
}

const PDF_DATE = /^(?:D:)?(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?(?:(Z)|([+-]\d\d)'?(\d\d)?)?)?/;

/** `D:20240725082912+01'00'` gives `2024-07-25T08:29:12+01:00`. Any other text stays as it is. */
function toIsoDate(text: string): string {
  const [, year, month, day, hour, minute, second = "00", utc = "", zone, zoneMinutes = "00"] =
    PDF_DATE.exec(text) ?? [];
  if (!year) return text;
  const time = hour ? `T${hour}:${minute}:${second}${zone ? `${zone}:${zoneMinutes}` : utc}` : "";
  return `${year}-${month}-${day}${time}`;
}

const bookmarkLevelsByFile = new WeakMap<PdfFile, Map<string, number>>();

export const readBookmarkLevels = (file: PdfFile): Map<string, number> =>
  bookmarkLevelsByFile.getOrInsertComputed(
    file,
    () => new Map(listBookmarks(file).map(({ title, level }) => [titleKey(title), level])),
  );

function listBookmarks({ engine, handle }: PdfFile): { bookmark: number; title: string; level: number }[] {
  const { api } = engine;
  const entries = [];
  const seen = new Set<number>();
  const pending = [{ bookmark: api.FPDFBookmark_GetFirstChild(handle, 0), level: 1 }];
  for (let next = pending.pop(); next && seen.size < MAX_BOOKMARKS; next = pending.pop()) {
    const { bookmark, level } = next;
    if (!bookmark || seen.has(bookmark)) continue;
    seen.add(bookmark);
    const title = toOneLine(engine.readUtf16((buffer, length) => api.FPDFBookmark_GetTitle(bookmark, buffer, length)));
    if (title) entries.push({ bookmark, title, level });
    pending.push(
      { bookmark: api.FPDFBookmark_GetNextSibling(handle, bookmark), level },
      { bookmark: api.FPDFBookmark_GetFirstChild(handle, bookmark), level: level + 1 },
    );
  }
  return entries;
}
