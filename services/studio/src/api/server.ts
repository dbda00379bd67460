// The server that this page came from, and its token.
import { signal } from "@preact/signals";
import { type Call, type CallOptions, caller, hasCode } from "./client.ts";

const savedToken = () => localStorage.getItem("token") ?? "";
const callWith = (token: () => string) => caller(() => ({ address: ".", token: token() }));
const callHere = callWith(savedToken);

/** While the token is being asked for. Resolve it with whether one was given. */
export const tokenRequest = signal<{ given: Promise<boolean>; end: (isGiven: boolean) => void }>();

export function askForToken() {
  if (!tokenRequest.value) {
    let resolve = (_: boolean) => {};
    const given = new Promise<boolean>((own) => {
      resolve = own;
    });
    const end = (isGiven: boolean) => {
      tokenRequest.value = undefined;
      resolve(isGiven);
    };
    tokenRequest.value = { given, end };
  }
  return tokenRequest.value.given;
}

/** It is kept only if the server takes it. */
export async function tryToken(token: string) {
  try {
    await callWith(() => token)("IconService/GetIcons", {});
  } catch (error) {
    if (hasCode(error, "unauthenticated")) throw new Error("That isn't this server's token.");
    if (!hasCode(error, "unimplemented")) throw error;
  }
  localStorage.setItem("token", token);
  tokenRequest.value?.end(true);
}

/** The link in a QR code carries the token, which shouldn't stay in the address bar. */
export function takeTokenFromLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const token = fields.get("token");
  if (token === null) return;
  localStorage.setItem("token", token.trim());
  history.replaceState(null, "", `#${fields.get("view") ?? ""}`);
}

/** A call that lacks the token waits for it, unless nobody asked for the call: `isQuiet`. */
export const call: Call<CallOptions & { isQuiet?: boolean }> = async (name, request, options) => {
  try {
    return await callHere(name, request, options);
  } catch (error) {
    if (!hasCode(error, "unauthenticated")) throw error;
    (error as Error).message = "This server needs its token.";
    if (options?.isQuiet || !(await askForToken())) throw error;
    return callHere(name, request, options);
  }
};

/** The addresses at which a phone can reach this server, each with the token. */
export async function phoneLinks(): Promise<string[]> {
  const headers = { authorization: `Bearer ${savedToken()}` };
  const response = await fetch("phone", { headers, signal: AbortSignal.timeout(10_000) });
  const { links = [] } = response.ok ? await response.json() : {};
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const here = new URL(`#token=${encodeURIComponent(savedToken())}`, location.href);
  return isLocal ? links : [here.href];
}
