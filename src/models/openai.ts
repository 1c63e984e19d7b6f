import type { OpenAI } from "openai";
import { messageOf } from "../core/errors.ts";
import { statusOf, toModelError } from "./failure.ts";
import type { ChatModel, ChatReply, ChatRequest, EmbeddingModel, Model, Part } from "./model.ts";
import { stripThinking } from "./reply.ts";

/** An OpenAI-compatible server. Local ones need no key. */
export interface Endpoint {
  baseUrl: string;
  apiKey?: string;
  /** A null removes a header. */
  headers?: Record<string, string | null>;
  fetch?: typeof fetch;
}

type ChatBody = OpenAI.ChatCompletionCreateParamsNonStreaming;

const CHAT_TIMEOUT_MS = 600_000;
const EMBEDDING_TIMEOUT_MS = 60_000;
/** Beside `length`, compatible servers have words of their own for a reply that broke off, such as `abort` and `error`. */
const NATURAL_ENDS = /^(?:stop|eos|end|complete)/i;

export function createChatModel(endpoint: Endpoint, name: string): ChatModel {
  const model = { name, host: new URL(endpoint.baseUrl).host };
  return {
    ...model,
    chat: ({ signal, ...request }) =>
      call(endpoint, model, signal, async (client) => {
        for (let body = toBody(name, request); ;) {
          try {
            return toReply(await client.chat.completions.create(body, { signal, timeout: CHAT_TIMEOUT_MS }));
          } catch (error) {
            body = relaxBody(body, error);
          }
        }
      }),
  };
}

export function createEmbeddingModel(endpoint: Endpoint, name: string): EmbeddingModel {
  const model = { name, host: new URL(endpoint.baseUrl).host };
  return {
    ...model,
    embed: (input, signal) =>
      call(endpoint, model, signal, async (client) => {
        // The package asks for base64 by default, which not every server can give.
        const body = { model: name, input, encoding_format: "float" } as const;
        const { data } = await client.embeddings.create(body, { signal, timeout: EMBEDDING_TIMEOUT_MS });
        if (data.length !== input.length) throw new Error(`${data.length} vectors came for ${input.length} texts`);
        return data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => Float32Array.from(embedding));
      }),
  };
}

async function call<T>(
  endpoint: Endpoint,
  model: Model,
  signal: AbortSignal | undefined,
  send: (client: OpenAI) => Promise<T>,
): Promise<T> {
  const { OpenAI } = await import("openai");
  try {
    // The package insists on a key; the real one is added with the headers.
    return await send(
      new OpenAI({ baseURL: endpoint.baseUrl, apiKey: "-", fetch: fetchAt(endpoint), logLevel: "off" }),
    );
  } catch (error) {
    signal?.throwIfAborted();
    throw toModelError(model, error, endpoint.apiKey);
  }
}

/**
 * Replaces the package's headers, which it fills from OPENAI_* variables that are meant for another server.
 * Follows no redirect, which would take pages to a host other than the one that results name.
 */
function fetchAt({ apiKey, headers: custom = {}, fetch = globalThis.fetch }: Endpoint): typeof globalThis.fetch {
  const headers = new Headers({ accept: "application/json", "content-type": "application/json" });
  if (apiKey) headers.set("authorization", `Bearer ${apiKey}`);
  for (const [name, value] of Object.entries(custom)) {
    if (value === null) headers.delete(name);
    else headers.set(name, value);
  }
  return (url, init) => fetch(url, { ...init, headers, redirect: "error" });
}

/** Sets no output limit, since servers disagree on that parameter's name. */
const toBody = (model: string, { instructions, parts, schema, temperature }: ChatRequest): ChatBody => ({
  model,
  messages: [
    { role: "system", content: instructions },
    { role: "user", content: parts.map(toContent) },
  ],
  temperature,
  response_format: schema && { type: "json_schema", json_schema: { ...schema, strict: true } },
});

const toContent = (part: Part): OpenAI.ChatCompletionContentPart =>
  typeof part === "string"
    ? { type: "text", text: part }
    : { type: "image_url", image_url: { url: `data:${part.mimeType};base64,${part.data.toString("base64")}` } };

/** The request without the option that the server complained of. Any other error is thrown on. */
function relaxBody(body: ChatBody, error: unknown): ChatBody {
  const complaint = [400, 422].includes(statusOf(error) ?? 0) ? messageOf(error) : "";
  if (body.temperature !== undefined && /temperature/i.test(complaint)) return { ...body, temperature: undefined };
  if (body.response_format?.type === "json_schema" && /response_format|json_schema/i.test(complaint)) {
    const content = `Reply with JSON that fits this schema: ${JSON.stringify(body.response_format.json_schema.schema)}`;
    return {
      ...body,
      // Some chat templates take only one system message.
      messages: body.messages.with(0, { role: "system", content: `${body.messages[0]!.content}\n${content}` }),
      response_format: { type: "json_object" },
    };
  }
  throw error;
}

function toReply({ choices }: OpenAI.ChatCompletion): ChatReply {
  const choice = choices?.[0];
  if (!choice?.message) throw new Error("The reply holds no message");
  const { message, finish_reason: finish } = choice;
  // Some servers answer with a list of parts, or put generated pictures in `images`.
  const content = (message.content ?? "") as string | { type: string; text?: string }[];
  const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
  const text = stripThinking(parts.map((part) => (part.type === "text" ? part.text : "")).join(""));
  const hasImages = "images" in message && Array.isArray(message.images) && message.images.length > 0;
  if (message.refusal || finish === "content_filter" || parts.some(({ type }) => type === "refusal")) {
    return { text, ending: "refused" };
  }
  if (finish && !NATURAL_ENDS.test(finish)) return { text, ending: "cut" };
  const hasMedia = hasImages || message.audio || parts.some(({ type }) => /image|audio|video|file/.test(type));
  return { text, ending: hasMedia ? "media" : "complete" };
}
