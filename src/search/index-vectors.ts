import { sumOf } from "../core/collections.ts";
import { messageOf, PagewiseError } from "../core/errors.ts";
import { detailOf } from "../models/failure.ts";
import type { EmbeddingModel } from "../models/model.ts";
import { chunkPage, groupPassages, writePassage } from "./chunks.ts";
import { reportSent } from "./report.ts";
import type { Indexed, Run } from "./run.ts";
import { isRead } from "./store/documents.ts";
import {
  dropOtherLengths,
  isEmbedded,
  listPagesToEmbed,
  reuseVectors,
  saveSketch,
  saveVectors,
} from "./store/embeddings.ts";
import { loadPage } from "./store/pages.ts";
import { toPageNumber } from "./store/schema.ts";
import { isStoreError } from "./store/store.ts";
import { type PageVectors, quantize } from "./vectors.ts";

/** The most that some servers take in one request. */
const TEXTS_PER_REQUEST = 32;

interface PageTexts {
  id: number;
  hash: string;
  texts: string[];
}

export interface Embedding {
  model: string;
  query?: PageVectors;
}

/** Embeds the query and what is new in the files. Returns nothing if there is no model, or it could not do them all. */
export async function embedFiles(files: Indexed[], run: Run, queryText?: string): Promise<Embedding | undefined> {
  const { context, report } = run;
  const model = files.length > 0 ? await context.embeddingModel() : undefined;
  if (!model) return undefined;
  report.notes.push(`All indexed text, and each query, goes to the embedding model ${model.name} at ${model.host}.`);
  const lacksVectors = ({ store, document }: Indexed): boolean => !isEmbedded(store, document.id, model.name);
  try {
    const query = queryText === undefined ? undefined : quantize(await embedTexts(model, [queryText], run));
    if (query) dropOtherLengths(run.store, model.name, query.dimensions);
    const pending = run.store.read(() => files.filter(lacksVectors));
    for (const indexed of pending) await embedFile(indexed, model, run);
    if (!pending.some(lacksVectors)) return { model: model.name, query };
    report.notes.push("Ranking is by keywords (BM25) alone, as time ran out for embedding. Search again to go on.");
  } catch (error) {
    context.signal?.throwIfAborted();
    if (isStoreError(error)) throw error;
    context.log(detailOf(error));
    report.notes.push(`Embedding failed, so search falls back to keywords (BM25) alone. ${messageOf(error)}`);
  }
  return undefined;
}

/** Embeds the pages that have no vectors from this model. */
async function embedFile(indexed: Indexed, model: EmbeddingModel, run: Run): Promise<void> {
  const { store, document } = indexed;
  reuseVectors(store, document.id, model.name);
  const pending = listPagesToEmbed(store, document.id, model.name);
  run.progress.expect(pending.length);
  const batch: PageTexts[] = [];
  for (const { id, hash } of pending) {
    if (!run.hasTime()) break;
    const page = loadPage(store, id);
    const texts = page ? groupPassages(chunkPage(page)).map(writePassage) : [];
    const textCount = texts.length + sumOf(batch, (earlier) => earlier.texts.length);
    if (textCount > TEXTS_PER_REQUEST) await embedPages(indexed, batch.splice(0), model, run);
    batch.push({ id, hash, texts });
  }
  await embedPages(indexed, batch, model, run);
  if (isRead(document)) saveSketch(store, document.id, model.name);
}

async function embedPages(indexed: Indexed, pages: PageTexts[], model: EmbeddingModel, run: Run): Promise<void> {
  const sentPages = pages.filter(({ texts }) => texts.length > 0).map(({ id }) => toPageNumber(id));
  reportSent(run.report, model, indexed.file, "text", sentPages);
  const texts = pages.flatMap((page) => page.texts);
  const vectors: Float32Array[] = [];
  for (let start = 0; start < texts.length; start += TEXTS_PER_REQUEST) {
    vectors.push(...(await embedTexts(model, texts.slice(start, start + TEXTS_PER_REQUEST), run)));
  }
  if (vectors[0]) dropOtherLengths(indexed.store, model.name, vectors[0].length);
  const rows = pages.map(({ id, hash, texts: { length } }) => ({ id, hash, ...quantize(vectors.splice(0, length)) }));
  saveVectors(indexed.store, model.name, rows);
  run.progress.advance(pages.length);
}

async function embedTexts(model: EmbeddingModel, texts: string[], { context }: Run): Promise<Float32Array[]> {
  const vectors = await model.embed(texts, context.signal);
  const isSound = (vector: Float32Array): boolean =>
    vector.length > 0 && vector.length === vectors[0]!.length && !Number.isNaN(vector[0]);
  if (vectors.every(isSound)) return vectors;
  throw new PagewiseError("model", `${model.name} at ${model.host} gave no usable vectors. Check the model's name.`);
}
