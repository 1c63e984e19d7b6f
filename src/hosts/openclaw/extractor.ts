import { isInputError } from "../../core/errors.ts";
import { checkNodeVersion } from "../../core/node-version.ts";
import type { ExtractionRequest, ExtractionResult } from "../../extract/contract.ts";
import { extract } from "../../extract/extract.ts";
import { writeComment } from "../../layout/markdown.ts";
import { running } from "./running.ts";

/**
 * What the forwarding folder calls. The host hides a thrown message and tries its own extractor on the same file,
 * so a fault that the user can act on comes back as text, and only a broken Pagewise throws.
 */
export async function extractForHost(request: ExtractionRequest): Promise<Pick<ExtractionResult, "text" | "images">> {
  checkNodeVersion();
  const readTool = running.tools ? "pdf_read" : undefined;
  try {
    return await extract(request, { readTool });
  } catch (error) {
    if (!isInputError(error)) throw error;
    const hint = readTool && error.code === "password" ? ` Ask for the password, then give it to ${readTool}.` : "";
    return { text: writeComment(`pagewise: this file was not read. ${error.message}${hint}`), images: [] };
  }
}
