export const MAX_BODY_BYTES = 32 * 1024 * 1024;
export const MAX_ARGUMENT_DEPTH = 64;
export const MAX_CALLS_AT_ONCE = 256;
export const REQUEST_TIMEOUT_SECONDS = 900;
