/** It suits a project, a request or a part. `randomUUID` is missing on a page over plain HTTP. */
export function freshId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
