// What the studio is waiting for, and what it last had to say.
import { signal } from "@preact/signals";

export const waitingFor = signal("");
export const notice = signal<{ text: string; isError: boolean } | null>(null);

export function tell(text: string, isError = true) {
  const own = { text, isError };
  notice.value = own;
  if (!isError) {
    setTimeout(() => {
      if (notice.value === own) notice.value = null;
    }, 3000);
  }
}

export function messageOf(error: unknown) {
  const text = error instanceof Error ? error.message : String(error);
  return /^[a-z]+ /.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

export async function attempt(doing: string, work: () => Promise<unknown>) {
  waitingFor.value = doing;
  notice.value = null;
  try {
    await work();
  } catch (error) {
    tell(messageOf(error));
  } finally {
    waitingFor.value = "";
  }
}
