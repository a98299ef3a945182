/** A secret by which the server knows a caller again. `crypto.randomUUID` would need HTTPS; this does not. */
export function makeToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
