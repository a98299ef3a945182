import { ConnectionFailed, RpcError } from './errors.js';

/** The question is a courtesy, so it must not hold up the error for long. */
const ASK_MS = 2000;
/** What the `ws` route says to a plain request that it has nothing else against. */
const UPGRADE_REQUIRED = 426;

/**
 * Why a room's socket did not open. A handshake's refusal is hidden from scripts, so HTTP asks for it.
 * @param {string} url The room's. @param {Event & { error?: Error & { code?: string } }} event The socket's error.
 */
export async function explainFailure(url, { error: cause }) {
  const refusal = cause?.code ? undefined : await askForRefusal(url).catch(() => undefined);
  const why =
    refusal?.message ??
    (cause?.message || cause?.code) ??
    "the server cannot be reached, or was not started with --allow-origin for this page's origin";
  return new ConnectionFailed(`no connection to ${url}: ${why}`, { cause: refusal ?? cause });
}

/** @param {string} url */
async function askForRefusal(url) {
  const response = await fetch(`${url}ws`, { signal: AbortSignal.timeout(ASK_MS), redirect: 'error' });
  const { error } = await response.json();
  return response.status === UPGRADE_REQUIRED ? undefined : RpcError.from(error);
}
