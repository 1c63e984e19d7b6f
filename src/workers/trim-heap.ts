// A thread's whole work. It runs apart from the host's, which it would hold up, and where FFI would print a warning.
import { dlopen } from "node:ffi";

using libc = dlopen("libc.so.6", { malloc_trim: { arguments: ["u64"], return: "i32" } });
libc.functions.malloc_trim(0n);
