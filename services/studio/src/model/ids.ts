export const inHex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** It suits a project, a request or a part. `randomUUID` is missing on a page over plain HTTP. */
export const freshId = () => inHex(crypto.getRandomValues(new Uint8Array(8)));
