// QR codes that take a phone to this project.
import { IconCopy } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { encode } from "uqr";
import { phoneLinks } from "../api/server.ts";
import { openId, project, updateProject } from "../projects/remote.ts";
import { flush } from "../projects/saving.ts";
import { Button, Problem, Select } from "../shared/controls.tsx";
import { Dialog } from "../shared/Dialog.tsx";
import { copy } from "../shared/files.ts";
import { useLatest } from "../shared/useLatest.ts";

type Props = { onClose: () => void };

function QrCode({ link }: { link: string }) {
  const { data, size } = encode(link, { border: 3 });
  const path = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code">
      <path d={path.join("")} />
    </svg>
  );
}

/** `linkFor` is given an address of this server that a phone can reach, with the token. */
function PhoneCode({ linkFor }: { linkFor: (address: string) => string }) {
  const { value: addresses, error, retry } = useLatest(phoneLinks, []);
  const [chosen, choose] = useState<string>();
  const address = chosen ?? addresses?.[0];
  if (!addresses) return <Problem error={error} onRetry={retry} />;
  if (!address) {
    return (
      <p class="hint">
        Only this computer can reach the server. For a phone on the same network, start it with{" "}
        <code>wirelift serve --lan</code>.
      </p>
    );
  }
  const hosts = Object.fromEntries(addresses.map((own) => [own, new URL(own).host]));
  return (
    <>
      <QrCode link={linkFor(address)} />
      {addresses.length > 1 && (
        <Select label="This computer's address" value={address} options={hosts} onPick={choose} />
      )}
      <div class="row">
        <input aria-label="Link" readOnly value={linkFor(address)} />
        <Button
          icon={IconCopy}
          look="icon"
          label="Copy the link"
          onClick={() => copy(Promise.resolve(linkFor(address)))}
        />
      </div>
    </>
  );
}

export function CameraDialog({ onClose }: Props) {
  const linkFor = (address: string) => {
    const link = new URL(address);
    link.hash = `${link.hash || "#token="}&view=camera/${openId.value}`;
    return link.href;
  };
  return (
    <Dialog title="Add photos from a phone" onClose={onClose}>
      <p class="muted">
        Scan this and take a photo, and its screens appear here. The code holds the server's token,
        so keep it to yourself.
      </p>
      <PhoneCode linkFor={linkFor} />
    </Dialog>
  );
}

export function ShareDialog({ onClose }: Props) {
  const [wanted, setWanted] = useState<boolean>();
  const { error, retry } = useLatest(
    async (options) => {
      await flush();
      if (wanted !== undefined)
        await updateProject({ projectId: openId.peek(), shared: wanted }, options);
    },
    [wanted],
  );
  const path = project.value?.playPath;
  return (
    <Dialog title="Play on a phone" onClose={onClose}>
      <p class="muted">
        Anyone who has the link and can reach this server can play the prototype, with your latest
        edits. They can't change it, or see anything else.
      </p>
      {path && <PhoneCode linkFor={(address) => new URL(`.${path}`, address).href} />}
      <Problem error={error} onRetry={retry} />
      <div class="row">
        <Button
          look={path ? "outline" : "primary"}
          label={path ? "Stop sharing" : "Make a link"}
          onClick={() => setWanted(!path)}
        />
      </div>
    </Dialog>
  );
}
