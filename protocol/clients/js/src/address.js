/** A proxy's path, the room's name, and any of its routes. */
const ROOM_PATH = /^(.*?)\/r\/([^/]+)(?:\/(?:ws|rpc|state|scene|recording|copy|class|\w+\.html))?$/;

/**
 * Takes apart a room's URL as people paste it. The `url` that it gives ends in a slash and holds no secret.
 * @param {string | URL} pasted
 */
export function parseAddress(pasted) {
  const text = typeof pasted === 'string' || pasted instanceof URL ? String(pasted).trim() : '';
  const whole = text.includes('://') ? text.replace(/^ws/i, 'http') : `http://${text}`;
  // The message leaves out the text, which may hold a key.
  if (text.startsWith('/') || !/^https?:/i.test(whole) || !isUrl(whole))
    throw new TypeError("a room's URL is needed, such as http://127.0.0.1:8080/r/main/");
  const { origin, pathname, hash, searchParams } = new URL(whole);
  const path = pathname.replace(/\/+$/, '');
  const [, base, name] = ROOM_PATH.exec(path) ?? [path, path, 'main'];
  return {
    url: `${origin}${base}/r/${name}/`,
    key: new URLSearchParams(hash.slice(1)).get('key'),
    client: searchParams.get('client'),
  };
}

/** @param {string} text */
function isUrl(text) {
  try {
    return Boolean(new URL(text));
  } catch {
    return false;
  }
}
