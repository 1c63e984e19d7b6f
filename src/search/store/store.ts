import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type PrepareOptions, type SQLInputValue, type StatementSync } from "node:sqlite";
import { messageOf, PagewiseError } from "../../core/errors.ts";
import { FORMAT_VERSION, SCHEMA } from "./schema.ts";

/** How long to wait for another process's write. Writes take milliseconds, but compacting a large store does not. */
const BUSY_TIMEOUT_MS = 30_000;
const SQLITE_BUSY = 5;
const SQLITE_DAMAGED = [11, 26];

export const findStoreFile = (home: string): string => join(home, "index.sqlite");

export const isStoreError = (error: unknown): error is PagewiseError =>
  error instanceof PagewiseError && error.code === "store";

const findSqliteCode = (error: unknown): number => ((error as { errcode?: number }).errcode ?? 0) & 0xff;

function explainFailure(file: string, cause: unknown): PagewiseError {
  if (cause instanceof PagewiseError) return cause;
  const nextStep = SQLITE_DAMAGED.includes(findSqliteCode(cause))
    ? "Delete that file; it is rebuilt from your PDFs."
    : "Make its folder writable and free some space, or set PAGEWISE_HOME to another folder.";
  return new PagewiseError("store", `The index ${file} cannot be used: ${messageOf(cause)}. ${nextStep}`, { cause });
}

/** One SQLite database. Every failure of it comes out as a `store` error. */
export class Store implements Disposable {
  readonly file: string;
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  /** Opens the store under `home`, making it if need be. With no `home`, it lives in memory and leaves no trace. */
  constructor(home?: string) {
    this.file = home === undefined ? ":memory:" : findStoreFile(home);
    this.#database = this.#guard(() => {
      if (home !== undefined) createPrivately(home);
      return new DatabaseSync(this.file, { timeout: BUSY_TIMEOUT_MS });
    });
    try {
      this.#prepareFormat();
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#guard(() => this.#prepare(sql).all(...values) as Row[]);
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    // The result also holds the last row id, which passes 2^53 after FTS5 has deleted a row.
    return this.#guard(() => Number(this.#prepare(sql, { readBigInts: true }).run(...values).changes));
  }

  execute(sql: string): void {
    this.#guard(() => this.#database.exec(sql));
  }

  /** Does all of `work` or none of it, whenever the process is killed. */
  write<Result>(work: () => Result): Result {
    return this.#transact("BEGIN IMMEDIATE", work);
  }

  /** Many look-ups under one lock, which see nothing that another process writes meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.#transact("BEGIN", work);
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }

  #transact<Result>(begin: string, work: () => Result): Result {
    this.execute(begin);
    try {
      const result = work();
      this.execute("COMMIT");
      return result;
    } finally {
      if (this.#database.isTransaction) this.execute("ROLLBACK");
    }
  }

  #prepareFormat(): void {
    const isNew = this.#readVersion() === 0;
    if (isNew) this.#startLog();
    this.execute("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY");
    if (!isNew) return;
    this.write(() => {
      // Another process may have got here first.
      if (this.#readVersion() === 0) this.execute(`${SCHEMA} PRAGMA user_version = ${FORMAT_VERSION}`);
    });
  }

  #readVersion(): number {
    const version = this.get<{ user_version: number }>("PRAGMA user_version")!.user_version;
    if (version <= FORMAT_VERSION) return version;
    throw new PagewiseError(
      "newer-store",
      `The index ${this.file} was made by a newer version of Pagewise (format ${version}; this one reads ${FORMAT_VERSION}). Update Pagewise, or set PAGEWISE_HOME to another folder.`,
    );
  }

  /** When two processes switch to a write-ahead log at once, SQLite fails one without waiting; the other's holds. */
  #startLog(): void {
    try {
      // Erasing a file can give its space back only if that is set before the first write.
      this.execute("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
    } catch (error) {
      if (findSqliteCode((error as Error).cause) !== SQLITE_BUSY) throw error;
    }
  }

  #prepare(sql: string, options: PrepareOptions = {}): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#database.prepare(sql, options));
  }

  #guard<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw explainFailure(this.file, error);
    }
  }
}

/** SQLite gives its log files the mode of the database. */
function createPrivately(home: string): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  try {
    // Only a new file is opened here: closing an existing one would drop this process's SQLite locks on it.
    closeSync(openSync(findStoreFile(home), "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}
