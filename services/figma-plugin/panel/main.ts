import { type Call, caller, hasCode } from "../../studio/src/api/client.ts";
import type { Selected, ToPanel, ToSandbox } from "../messages.ts";
import type { Plan } from "../plan.ts";
import { readAddress, USUAL_ADDRESS } from "./address.ts";
import { listProjects, planOfImage, planOfProject, variationsOf } from "./requests.ts";

const field = (id: string) => document.getElementById(id) as HTMLInputElement;
const send = (message: ToSandbox) => parent.postMessage({ pluginMessage: message }, "*");
const ACTIONS = {
  image: "Make it editable",
  frame: "Make variations",
  nothing: "Select an image or a frame",
};

let selected: Selected = "nothing";
let isWorking = false;
/** While the server is being asked. */
let asking: AbortController | undefined;

const callServer = caller(() => {
  const address = readAddress(field("address").value)?.address;
  if (!address) throw new Error(`That is no address. One looks like ${USUAL_ADDRESS}.`);
  return { address, token: field("token").value.trim() };
});

function refresh() {
  field("go").textContent = ACTIONS[selected];
  field("go").disabled = isWorking || selected === "nothing";
  field("list").disabled = isWorking;
  field("bring").disabled = isWorking;
  field("cancel").hidden = !asking;
}

function report(message: string, state: "working" | "done" | "failed") {
  field("status").textContent = message;
  field("status").className = state;
  isWorking = state === "working";
  refresh();
}

async function ask(message: string, work: (call: Call) => Promise<void>) {
  asking = new AbortController();
  const { signal } = asking;
  report(message, "working");
  try {
    await work((name, request) => callServer(name, request, { signal }));
  } catch (error) {
    const isDenied = hasCode(error, "unauthenticated");
    const reason = isDenied
      ? "Enter the token that wirelift serve shows."
      : (error as Error).message;
    report(reason, "failed");
  } finally {
    asking = undefined;
    refresh();
  }
}

function build(plan: Plan, isBesideSource: boolean, ifEmpty: string) {
  if (!plan.screens.length) throw new Error(ifEmpty);
  report("Building…", "working");
  send({ kind: "build", plan, isBesideSource });
}

async function showProjects(call: Call) {
  const projects = await listProjects(call);
  const chosen = field("project").value;
  field("project").replaceChildren(
    ...projects.map(({ id, name }) => new Option(name || "Untitled", id, false, id === chosen)),
  );
  field("projects").hidden = !projects.length;
  report(projects.length ? "" : "The studio has no projects yet.", "done");
}

function handle(message: ToPanel) {
  if (message.kind === "settings") {
    field("address").value = message.settings?.address ?? "";
    field("token").value = message.settings?.token ?? "";
  } else if (message.kind === "selected") {
    selected = message.what;
    refresh();
  } else if (message.kind === "image") {
    ask("Reading the image…", async (call) => {
      const plan = await planOfImage(call, message.bytes, message.name, field("theme").value);
      build(plan, true, "No components were found in that image.");
    });
  } else if (message.kind === "frame") {
    ask("Looking for other arrangements…", async (call) => {
      const found = await variationsOf(call, message.source);
      if (!found.variations.length) throw new Error("No other arrangement suits this frame.");
      send({ kind: "vary", ...found });
    });
  } else {
    report(message.message, message.kind);
  }
}

addEventListener("message", ({ data }) => data?.pluginMessage && handle(data.pluginMessage));
for (const id of ["address", "token"]) {
  field(id).addEventListener("input", () => {
    const { address = field("address").value, token } = readAddress(field("address").value) ?? {};
    if (token) {
      field("address").value = address;
      field("token").value = token;
    }
    send({ kind: "save", settings: { address, token: field("token").value.trim() } });
  });
}
field("address").placeholder = USUAL_ADDRESS;
field("go").addEventListener("click", () => {
  report("Reading the selection…", "working");
  send({ kind: "read" });
});
field("list").addEventListener("click", () => ask("Asking for the projects…", showProjects));
field("bring").addEventListener("click", () =>
  ask("Fetching the project…", async (call) =>
    build(await planOfProject(call, field("project").value), false, "That project has no screens."),
  ),
);
field("cancel").addEventListener("click", () => asking?.abort());
send({ kind: "ready" });
