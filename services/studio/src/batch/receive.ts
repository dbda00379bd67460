import { submit } from "./jobs.ts";

export const receive = (transfer: DataTransfer) => submit([...transfer.files]);
