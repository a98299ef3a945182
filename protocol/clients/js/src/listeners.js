/**
 * Calls each listener. One that throws is an uncaught error of its own, and stops neither the others nor the socket.
 * @template T
 * @param {Iterable<(value: T) => void>} listeners @param {T} value
 */
export function tell(listeners, value) {
  for (const listener of [...listeners]) {
    try {
      listener(value);
    } catch (error) {
      queueMicrotask(() => {
        throw error;
      });
    }
  }
}
