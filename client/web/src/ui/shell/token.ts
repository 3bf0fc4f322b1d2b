// A tab keeps the token that it started with, so two tabs can be two members.
// A new tab starts with the token that last signed in.

const key = "cotile.token";

export function storedToken(): string | undefined {
  return sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? undefined;
}

export function keepTokenInTab(token: string) {
  sessionStorage.setItem(key, token);
}

export function keepToken(token: string) {
  keepTokenInTab(token);
  localStorage.setItem(key, token);
}

export function forgetToken() {
  sessionStorage.removeItem(key);
  localStorage.removeItem(key);
}
