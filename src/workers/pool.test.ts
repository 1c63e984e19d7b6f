import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { extract, runScript } from "../../test/fixtures/extract.ts";
import { formFanOut, slowToDraw, slowToRead } from "../../test/fixtures/hard-pdfs.ts";
import { buildPdf, prose, prosePdf, table, text, times } from "../../test/fixtures/pdf.ts";
import { PATIENT_PAGE_MS } from "../core/limits.ts";
import { range } from "../core/ranges.ts";
import { openPdf } from "../extract/open-pdf.ts";
import { Pool } from "./pool.ts";
import { readReport } from "./protocol.ts";

const slowPdf = buildPdf(times(4, () => slowToRead));
const kindsOf = (pages) => pages.map(({ verdict }) => verdict.kind);

/** The workers that start during this test, each with the number of inputs that it has finished. */
function watchWorkers() {
  const workers = [];
  // The thread that trims the heap sends nothing.
  const add = (worker) =>
    worker.once("message", () => {
      const watched = { exited: once(worker, "exit"), finished: 0 };
      worker.on("message", (message) => readReport(message).outcome && watched.finished++);
      workers.push(watched);
    });
  process.on("worker", add);
  onTestFinished(() => process.off("worker", add));
  return workers;
}

/** From here on, the pool's timers move only when the test moves them. */
const stopClock = () => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
afterEach(() => vi.useRealTimers());

test("a document is spread over the workers, and comes out as from one", async () => {
  const page = (index) => [
    text(`Part ${index}`, { y: 40, size: 14 + (index % 3) * 3, bold: true }),
    prose("Opening"),
    table(
      times(25, (row) => [`Item ${row}`, `${index * row}`, "合計"]),
      { y: 200 },
    ),
  ];
  const pdf = buildPdf(times(100, page));
  const read = async (pool) => {
    using document = await openPdf(pdf, {}, pool);
    return JSON.stringify(await document.readPages(range(1, 100), { words: true }));
  };
  const alone = await read(new Pool(1));
  const workers = watchWorkers();
  const pool = new Pool(4);
  do expect(await read(pool)).toBe(alone);
  while (workers.filter(({ finished }) => finished > 1).length < 4);
});

test("more files at once than a worker keeps open are not mixed up", async () => {
  const results = await Promise.all(times(80, (file) => extract(buildPdf(times(3, () => prose(`File ${file}.`))))));
  expect(results.map(({ text }) => text.match(/File \d+/g).join())).toEqual(
    times(80, (file) => times(3, () => `File ${file}`).join()),
  );
});

test("a slow file does not hold up another", async () => {
  const pool = new Pool(2);
  using slow = await openPdf(slowPdf, {}, pool);
  const ended = vi.fn();
  slow.readPages([1, 2, 3, 4]).then(ended, ended);
  await sleep(1000);
  using normal = await openPdf(prosePdf(2), {}, pool);
  expect(kindsOf(await normal.readPages([1, 2]))).toEqual(["text", "text"]);
  expect(ended).not.toHaveBeenCalled();
});

describe("stopping", () => {
  test("a signal rejects running and queued work with its reason, and ends the worker", async () => {
    const workers = watchWorkers();
    const controller = new AbortController();
    using document = await openPdf(slowPdf, { signal: controller.signal }, new Pool(1));
    const calls = Promise.allSettled([document.readPages([1, 2]), document.details()]);
    await sleep(200);
    stopClock();
    controller.abort("no longer wanted");
    expect(await calls).toEqual(times(2, () => ({ status: "rejected", reason: "no longer wanted" })));
    vi.advanceTimersByTime(50);
    await workers[0].exited;
  });

  test("a signal during drawing is no failure to draw", async () => {
    const [signal, onImageExtractionError] = [AbortSignal.timeout(1500), vi.fn()];
    const error = await extract(buildPdf([[text("Heavy"), slowToDraw]]), { signal, onImageExtractionError }).catch(
      (thrown) => thrown,
    );
    expect(error).toBe(signal.reason);
    expect(onImageExtractionError).not.toHaveBeenCalled();
  });

  test("closing a document stops its work, and it takes no more", async () => {
    const document = await openPdf(slowPdf, {}, new Pool(1));
    const pages = document.readPages([1]);
    document[Symbol.dispose]();
    await expect(pages).rejects.toThrow("closed");
    await expect(document.details()).rejects.toThrow("closed");
  });

  test("at the deadline, finished pages come back and the rest are named", async () => {
    using document = await openPdf(buildPdf([prose("Quick"), slowToRead, prose("Queued")]), {}, new Pool(1));
    const pages = await document.readPages([1, 2, 3], { deadline: performance.now() + 2000 });
    expect(pages.map(({ verdict }) => verdict.reason)).toEqual(["text", "out of time", "out of time"]);
  });
});

describe("a worker is replaced", () => {
  test("when a page overruns, which costs only that page", async () => {
    using document = await openPdf(buildPdf([slowToRead, prose("After")]), {}, new Pool(1));
    stopClock();
    const pages = document.readPages([1, 2]);
    await sleep(1000);
    vi.advanceTimersByTime(PATIENT_PAGE_MS);
    vi.useRealTimers();
    expect((await pages).map(({ verdict }) => verdict.reason)).toEqual(["over the 30 s limit for a page", "text"]);
  });

  test("when a page exhausts its memory, and files that it had open carry on", async () => {
    const pool = new Pool(1);
    using other = await openPdf(prosePdf(1), {}, pool);
    using document = await openPdf(buildPdf([formFanOut, prose("After")]), {}, pool);
    const pages = await document.readPages([1, 2]);
    expect(pages.map(({ verdict }) => verdict.reason)).toEqual(["over the 320 MB memory limit", "text"]);
    expect(kindsOf(await other.readPages([1]))).toEqual(["text"]);
  });
});

describe("when there is nothing to do", () => {
  test("workers exit, and start again for a file that is still open", async () => {
    const workers = watchWorkers();
    stopClock();
    using document = await openPdf(prosePdf(1), {}, new Pool(1));
    vi.advanceTimersByTime(60_000);
    await workers[0].exited;
    expect(kindsOf(await document.readPages([1]))).toEqual(["text"]);
  });

  test("nothing keeps the process alive", async () => {
    const result = await runScript(
      `await extract(files[0]);
      const done = performance.now();
      process.on("exit", () => report(performance.now() - done));`,
      [prosePdf(40)],
    );
    // Workers that held the process would do so for the 30 s until they exit.
    expect(result).toBeLessThan(20_000);
  });
});

test("the shared copies of large files do not pile up", async () => {
  const result = await runScript(
    `for (let round = 0; round < 150; round++) await extract(files[0]);
    report(process.resourceUsage().maxRSS / 1024);`,
    [prosePdf(4, { files: { blob: randomBytes(20e6) } })],
  );
  expect(result).toBeLessThan(1500);
});

test("a file that follows a longer or a stopped one holds nothing of it", async () => {
  const pdfOf = (name: string, pages: number) => buildPdf(times(pages, () => prose(name)));
  for (let round = 0; round < 10; round++) {
    await extract(pdfOf("Earlier", 200), { maxPages: 200, signal: AbortSignal.timeout(5 + round) }).catch(() => {});
    const { text } = await extract(pdfOf(`Later ${round}`, 2));
    expect(text.match(/Earlier|Later \d/g)).toEqual([`Later ${round}`, `Later ${round}`]);
  }
});
