/** Returns a function that runs the action at once, but never twice within the interval. No call is lost. */
export function throttled(intervalMs: number, action: () => void): () => void {
  let resting = false;
  let due = false;
  return function request() {
    due = resting;
    if (resting) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (due) request();
    }, intervalMs);
    action();
  };
}
