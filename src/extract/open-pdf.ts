import { PagewiseError } from "../core/errors.ts";
import { checkFileSize, DEFAULT_MIN_TEXT_CHARS } from "../core/limits.ts";
import type { Page } from "../core/page.ts";
import type { Original, Raster, RasterRequest } from "../core/raster.ts";
import { cutText } from "../core/text.ts";
import { cropJpeg, decodeJpeg, previewSizeOf } from "../images/codec.ts";
import { drawImage } from "../images/draw.ts";
import { PageSettler } from "../layout/settle.ts";
import type { DrawRequest } from "../pdfium/draw-page.ts";
import type { FileFacts } from "../pdfium/read-document.ts";
import { outOfTime } from "../workers/job.ts";
import { Pool } from "../workers/pool.ts";
import type { Source, TaskName, Tasks } from "../workers/protocol.ts";
import { share } from "../workers/shared-bytes.ts";
import { inOwnTurn, takeTurns } from "../workers/turns.ts";
import type { Document, OpenOptions, ReadOptions } from "./document.ts";

/** Servers and mail programs put junk before the header. */
const HEADER = { text: "%PDF-", within: 16_384 };
/** Pages read together when streaming. Heading levels are ranked within the first batch. */
const BATCH_PAGES = 24;
/** Native decoding cannot be stopped once begun, and shares Node's four background threads with the host. */
const DECODES_AT_ONCE = 3;
/** Enough to keep the workers and decoders busy, without every page's JPEG waiting in memory. */
const DRAWINGS_AT_ONCE = 8;
const MAX_NAME_CHARS = 80;

const sharedPool = new Pool();
let lastSourceId = 0;

export async function openPdf(bytes: Uint8Array, options: OpenOptions = {}, pool = sharedPool): Promise<Document> {
  const { password, signal, deadline } = options;
  signal?.throwIfAborted();
  const source: Source = { id: ++lastSourceId, bytes: await share(skipToHeader(bytes), signal), password };
  const [drawInTurn, decodeInTurn] = [takeTurns(DRAWINGS_AT_ONCE), takeTurns(DECODES_AT_ONCE)];

  async function runOne<Name extends TaskName>(
    task: Name,
    input: Tasks[Name]["input"],
  ): Promise<Tasks[Name]["output"]> {
    const [outcome] = await pool.run(source, task, [input], { signal, deadline });
    if (outcome instanceof PagewiseError) throw asSentence(outcome, input ? `Page ${input.page}` : "The PDF");
    return outcome!;
  }

  async function readUnsettled(numbers: number[], how: ReadOptions): Promise<Page[]> {
    const { minTextChars = DEFAULT_MIN_TEXT_CHARS, words = false } = how;
    const inputs = numbers.map((page) => ({ page, minTextChars, words }));
    const outcomes = await inOwnTurn(pool.run(source, "read", inputs, { signal, deadline: how.deadline ?? deadline }));
    return outcomes.map((page, index) => (page instanceof PagewiseError ? failedPage(numbers[index]!, page) : page));
  }

  async function drawRaster(page: number, request: RasterRequest, decoded?: DrawRequest["decoded"]): Promise<Raster> {
    const drawing = await runOne("draw", { ...request, page, decoded });
    if (!("jpeg" in drawing)) return drawing;
    const decode = <T>(work: () => Promise<T>): Promise<T> =>
      decodeInTurn(() => {
        signal?.throwIfAborted();
        if (performance.now() > (deadline ?? Infinity)) throw asSentence(outOfTime(), `Page ${page}`);
        return work();
      });
    const { target, aspect, isPart } = drawing;
    const preview = request.isPreview && !isPart ? previewSizeOf(drawing) : undefined;
    const pixels = await decode(() => decodeJpeg(drawing, preview ?? target).catch(() => undefined));
    signal?.throwIfAborted();
    if (!pixels || isPart) return drawRaster(page, request, pixels ?? "refused");
    const original: Original | undefined = preview && {
      gain: (target.width * target.height) / (preview.width * preview.height),
      encode: (box, size) => decode(() => cropJpeg(drawing, box, size)),
    };
    return { ...pixels, aspect, original };
  }

  const rasterize: Document["rasterize"] = (page, request) => inOwnTurn(drawInTurn(() => drawRaster(page, request)));

  const facts = await runOne("facts", null)
    .then(requirePages)
    .catch((error) => {
      pool.close(source);
      throw error;
    });
  return {
    pageCount: facts.pageCount,
    needsPassword: facts.needsPassword,
    extras: describeExtras(facts),
    details: () => runOne("details", null),
    readPages: async (numbers, how = {}) => new PageSettler().settle(await readUnsettled(numbers, how)),
    async *streamPages(numbers, how = {}) {
      const settler = new PageSettler();
      const readBatch = (from: number): Promise<Page[]> => readUnsettled(numbers.slice(from, from + BATCH_PAGES), how);
      let batch = readBatch(0);
      for (let from = 0; from < numbers.length; from += BATCH_PAGES) {
        const pages = await batch;
        batch = readBatch(from + BATCH_PAGES);
        // A caller that stops early never awaits the batch that is read ahead.
        batch.catch(() => {});
        yield* settler.settle(pages);
      }
    },
    rasterize,
    draw: (page, how) => drawImage(page, (request) => rasterize(page, request), how),
    [Symbol.dispose]: () => pool.close(source),
  };
}

function skipToHeader(bytes: Uint8Array): Uint8Array {
  if (bytes.length === 0) throw new PagewiseError("empty", "The file is empty. Fetch or save it again.");
  checkFileSize(bytes.length);
  const start = Buffer.from(bytes.subarray(0, HEADER.within)).indexOf(HEADER.text);
  if (start >= 0) return bytes.subarray(start);
  throw new PagewiseError("not-pdf", "The file is not a PDF. If it was downloaded, it may be a sign-in or error page.");
}

function requirePages(facts: FileFacts): FileFacts {
  if (facts.pageCount > 0) return facts;
  throw new PagewiseError("damaged", "The PDF has no pages. Ask for a new copy.");
}

/** Workers give a few words for a page's marker, unless they know more. */
function asSentence(error: PagewiseError, subject: string): PagewiseError {
  if (error.message.endsWith(".")) return error;
  return new PagewiseError(error.code, `${subject} could not be read: ${error.message}.`, { cause: error.cause });
}

function failedPage(number: number, { message }: PagewiseError): Page {
  return { number, width: 0, height: 0, verdict: { kind: "failed", reason: message }, blocks: [], remarks: [] };
}

function describeExtras({ embeddedFileCount, embeddedFileNames, isDynamicXfa, isCutShort }: FileFacts): string[] {
  const unnamed = embeddedFileCount - embeddedFileNames.length;
  const files = [
    ...embeddedFileNames.map((name) => JSON.stringify(cutText(name, MAX_NAME_CHARS))),
    ...(unnamed ? [`${unnamed} more`] : []),
  ];
  return [
    ...(files.length ? [`Embedded files, not read: ${files.join(", ")}.`] : []),
    ...(isDynamicXfa ? ["This is an XFA form: its pages are only a placeholder, and the form is not read."] : []),
    ...(isCutShort
      ? ["The file seems cut short, as by an unfinished download, so pages may lack some of their content."]
      : []),
  ];
}
