// The server's address, as people type or paste it.
export const USUAL_ADDRESS = "http://localhost:8420";

/** The studio's own address has a fragment, and the one in its QR code has the token there. */
export function readAddress(typed: string) {
  const text = typed.trim() || USUAL_ADDRESS;
  let url: URL;
  try {
    url = new URL(text.includes("://") ? text : `http://${text}`);
  } catch {
    return undefined;
  }
  if (!/^https?:$/.test(url.protocol)) return undefined;
  return {
    address: url.origin + url.pathname.replace(/\/(index\.html)?$/, ""),
    token: new URLSearchParams(url.hash.slice(1)).get("token"),
  };
}
