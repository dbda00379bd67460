const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A protobuf timestamp, in the reader's own form and time zone. */
export const dated = (time?: string) => DATES.format(new Date(time ?? 0));
