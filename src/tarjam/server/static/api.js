// Calls to the server. Addresses are relative, so the page also works under a proxy's prefix.

import { say } from "./words.js";

export class Refusal extends Error {
  constructor(status, body) {
    super(body.error ?? `The server answered with status ${status}.`);
    Object.assign(this, { status, current: body.current });
  }
}

export const setToken = (token) => sessionStorage.setItem("token", token);
export const hasToken = () => Boolean(sessionStorage.getItem("token"));

async function send(method, path, body) {
  const headers = {};
  const token = sessionStorage.getItem("token");
  if (token) headers.Authorization = `Bearer ${token.replace(/[^!-~]/g, "")}`;
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(path, { method, headers, body }).catch(() => {
    throw new Refusal(0, { error: say("The server cannot be reached. Try again when it is back.") });
  });
  if (!response.ok) throw new Refusal(response.status, await response.json().catch(() => ({})));
  return response;
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export async function call(method, path, body) {
  const response = await patiently(() => send(method, path, body));
  return response.status === 204 ? null : response.json();
}

// After a restart, a document is translated again when it is first asked for.
async function patiently(ask) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask();
    } catch (error) {
      if (error.status !== 503 || tries === 200) throw error;
      await pause(300);
    }
  }
}

/** Save what the server sends as a file, and return its notes. */
export async function download(path) {
  const response = await patiently(() => send("GET", path));
  const disposition = response.headers.get("Content-Disposition");
  const [, encoded, plain] = disposition.match(/filename\*=utf-8''(.*)|filename="(.*)"/i);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = plain ?? decodeURIComponent(encoded);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return JSON.parse(response.headers.get("Tarjam-Notes") ?? "[]");
}
