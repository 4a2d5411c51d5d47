/** Preferences kept in the browser. Play goes on without them where storage is refused. */

export function recall(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`demine.${name}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(`demine.${name}`, JSON.stringify(value));
  } catch {
    // The preference then lasts until the page closes.
  }
}
