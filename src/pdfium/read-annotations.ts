import { type Annotation, type FormField, tickValue } from "../core/content.ts";
import { areaOf, boundsOf, type Rect, rectOf, touches } from "../core/geometry.ts";
import { checkPageChars } from "../core/limits.ts";
import { range } from "../core/ranges.ts";
import { toOneLine } from "../core/text.ts";
import type { Engine } from "./engine.ts";
import { scratchRect, transformRect } from "./matrix.ts";
import type { PdfPage } from "./page.ts";

const SUBTYPE = { link: 2, popup: 16, widget: 20 };
const KIND_BY_SUBTYPE: Record<number, Annotation["kind"]> = {
  3: "free text",
  9: "highlight",
  10: "highlight",
  11: "highlight",
  12: "struck",
  13: "stamp",
  14: "insertion",
  15: "ink",
  17: "file",
};
/** Free text, line, square, circle, polygon, highlight, stamp, ink, widget and redact can paint over text. */
const COVERING_SUBTYPES = new Set([3, 4, 5, 6, 7, 9, 13, 15, 20, 28]);
const UNSEEN_FLAGS = (1 << 1) | (1 << 5);
const FIELD = { checkBox: 2, radio: 3, comboBox: 4, listBox: 5, text: 6, signature: 7 };
const PASSWORD_FLAG = 1 << 13;

export interface PageAnnotations {
  annotations: Annotation[];
  fields: FormField[];
  /** Where an annotation may hide the text under it. */
  covers: Rect[];
  hasOverlay: boolean;
}

/** Calls `visit` for each annotation that a viewer shows. */
export function eachAnnotation(page: PdfPage, visit: (handle: number, subtype: number, rect: Rect) => void): void {
  const { engine } = page;
  const { api } = engine;
  for (let index = 0, count = api.FPDFPage_GetAnnotCount(page.handle); index < count; index++) {
    const handle = api.FPDFPage_GetAnnot(page.handle, index);
    if (!handle) continue;
    try {
      const subtype = api.FPDFAnnot_GetSubtype(handle);
      if (subtype === SUBTYPE.popup || api.FPDFAnnot_GetFlags(handle) & UNSEEN_FLAGS) continue;
      if (!api.FPDFAnnot_GetRect(handle, engine.scratch)) continue;
      const rect = scratchRect(engine, page.toViewer);
      if (touches(rect, rectOf(page))) visit(handle, subtype, rect);
    } finally {
      api.FPDFPage_CloseAnnot(handle);
    }
  }
}

/** Whether anything is painted over the page's own content, and whether any of that is a form field. */
export function surveyAnnotations(page: PdfPage): { paints: boolean; hasFields: boolean } {
  const found = { paints: false, hasFields: false };
  eachAnnotation(page, (handle, subtype) => {
    found.paints ||= subtype !== SUBTYPE.link || page.engine.api.FPDFAnnot_HasKey(handle, page.engine.key("AP")) !== 0;
    found.hasFields ||= subtype === SUBTYPE.widget;
  });
  return found;
}

export function readAnnotations(page: PdfPage): PageAnnotations {
  const { engine } = page;
  const found: PageAnnotations = { annotations: [], fields: [], covers: [], hasOverlay: false };
  let chars = 0;
  eachAnnotation(page, (handle, subtype, rect) => {
    found.hasOverlay ||= subtype !== SUBTYPE.link;
    if (COVERING_SUBTYPES.has(subtype)) found.covers.push(rect);
    if (subtype === SUBTYPE.widget) return readWidget(page, handle, rect, found);
    const isLink = subtype === SUBTYPE.link;
    const kind = isLink ? "link" : (KIND_BY_SUBTYPE[subtype] ?? "comment");
    const text = isLink ? readUrl(page, handle) : readEntry(engine, handle, "Contents");
    if (!text && (isLink || kind === "comment")) return;
    chars += text.length;
    checkPageChars(chars);
    const areas = readAreas(page, handle);
    found.annotations.push({ ...rect, kind, text, areas: areas.length ? areas : [rect] });
  });
  return found;
}

const readEntry = (engine: Engine, handle: number, name: string): string => {
  const key = engine.key(name);
  return toOneLine(
    engine.readUtf16((buffer, length) => engine.api.FPDFAnnot_GetStringValue(handle, key, buffer, length)),
  );
};

function readUrl({ engine, file }: PdfPage, handle: number): string {
  const { api } = engine;
  const action = api.FPDFLink_GetAction(api.FPDFAnnot_GetLink(handle));
  if (!action) return "";
  return toOneLine(engine.readUtf8((buffer, length) => api.FPDFAction_GetURIPath(file.handle, action, buffer, length)));
}

function readAreas({ engine, toViewer }: PdfPage, handle: number): Rect[] {
  const corner = (index: number): Rect => {
    const [x, y] = [engine.float(2 * index), engine.float(2 * index + 1)];
    return transformRect(toViewer, x, y, x, y);
  };
  return range(0, engine.api.FPDFAnnot_CountAttachmentPoints(handle) - 1).map((index) => {
    engine.api.FPDFAnnot_GetAttachmentPoints(handle, index, engine.scratch);
    return boundsOf([0, 1, 2, 3].map(corner));
  });
}

function readWidget(page: PdfPage, handle: number, rect: Rect, found: PageAnnotations): void {
  if (areaOf(rect) === 0) return;
  const { engine } = page;
  const { api } = engine;
  const forms = page.openForms();
  const read = (get: (...args: number[]) => number, ...args: number[]): string =>
    toOneLine(engine.readUtf16((buffer, length) => get(forms, handle, ...args, buffer, length)));
  const type = api.FPDFAnnot_GetFormFieldType(forms, handle);
  const isTick = type === FIELD.checkBox || type === FIELD.radio;
  let value = "";
  if (type === FIELD.signature) {
    const isSigned = api.FPDFAnnot_HasKey(handle, engine.key("V")) || api.FPDFAnnot_GetObjectCount(handle) > 1;
    if (isSigned) found.annotations.push({ ...rect, kind: "signature", text: "", areas: [rect] });
  } else if (isTick) value = tickValue(Boolean(api.FPDFAnnot_IsChecked(forms, handle)));
  else if (type === FIELD.comboBox || type === FIELD.listBox) {
    const options = range(0, api.FPDFAnnot_GetOptionCount(forms, handle) - 1);
    const chosen = options.filter((option) => api.FPDFAnnot_IsOptionSelected(forms, handle, option));
    value = chosen.map((option) => read(api.FPDFAnnot_GetOptionLabel, option)).join(", ");
    value ||= read(api.FPDFAnnot_GetFormFieldValue);
  } else if (type === FIELD.text) {
    value = read(api.FPDFAnnot_GetFormFieldValue);
    if (api.FPDFAnnot_GetFormFieldFlags(forms, handle) & PASSWORD_FLAG) value = "•".repeat(value.length);
  } else if (type < 0) value = readEntry(engine, handle, "V");
  if (!value) return;
  const name = read(api.FPDFAnnot_GetFormFieldAlternateName) || read(api.FPDFAnnot_GetFormFieldName);
  found.fields.push({ ...rect, value, isTick, name });
}
