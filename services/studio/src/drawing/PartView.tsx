// A part as the HTML export shows it, but with one box for each part, marked with its id.
import { memo } from "preact/compat";
import type { StackJson } from "../generated/wirelift/v1/design_pb.ts";
import { contentOf, kindOf } from "../model/names.ts";
import { type Part, type Styles, walk } from "../model/tree.ts";
import { isButton, isField, isToggle } from "../model/vocabulary.ts";
import { Artwork, drawingOf } from "./Artwork.tsx";
import { type Css, color, declarations, px } from "./css.ts";
import { pictureUrl } from "./pictures.ts";

export type Setting = {
  styles: Styles;
  /** Where the pictures that this page lacks are fetched from. */
  projectId?: string;
  /** Its fields, toggles and links can be used. */
  isLive?: boolean;
};

type Props = {
  part: Part;
  setting: Setting;
  parent?: StackJson;
  /** The field or the toggle that it is in. */
  control?: Part;
  /** The id of the nearest part around it that holds several radio buttons. */
  choice?: string;
  css?: Css;
};

const NO_STACK = {};
const [MARK_SIDE, MARK_GAP, SMALLEST_MARK_SHARE] = [20, 4, 0.6];
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

type ControlProps = { part: Part; isLive?: boolean; choice?: string; style: Css };

function Control({ part, isLive, choice, style }: ControlProps) {
  const type = { slider: "range", radio_button: "radio" }[part.type] ?? "checkbox";
  const isOn = Boolean(part.checked);
  return (
    <input
      type={type}
      class={part.type === "switch" ? "switch" : undefined}
      name={choice}
      aria-label={contentOf(part) || kindOf(part)}
      inert={!isLive}
      style={{ ...style, "--accent": color(part.color ?? "accent") }}
      {...(isLive ? { defaultChecked: isOn } : { checked: isOn })}
    />
  );
}

/** A screenshot's toggle may have no mark, but only the room where one was. */
function besideItsWords({ type, stack }: Part): Css {
  const [left, right] = [Number(stack?.padding?.left ?? 0), Number(stack?.padding?.right ?? 0)];
  const [side, room] = right > left + MARK_SIDE ? ["right", right] : ["left", left];
  const [width, height] = type === "switch" ? [44, 26] : [MARK_SIDE, MARK_SIDE];
  const shrink = Math.min(Math.max((room - MARK_GAP) / width, SMALLEST_MARK_SHARE), 1);
  const size = { width: px(Math.round(width * shrink)), height: px(Math.round(height * shrink)) };
  return { position: "absolute", insetBlock: "0", [side]: "0", marginBlock: "auto", ...size };
}

function Words({ part: { text, runs } }: { part: Part }) {
  if (runs?.map((run) => run.text).join("") !== text) return text;
  return runs?.map((run, k) => (
    <span
      key={k}
      style={{
        fontWeight: run.bold ? 600 : 400,
        color: color(run.color),
        textDecoration: `${run.underline ? "underline" : ""} ${run.strike ? "line-through" : ""}`,
      }}
    >
      {run.text}
    </span>
  ));
}

/** A button leads where it or its caption does. */
function linkOf(part: Part) {
  const link = isButton(part.type) ? walk(part).find(({ link }) => link)?.link : part.link;
  if (!link || part.type === "screen") return { "data-link": link };
  return {
    "data-link": link,
    role: "link" as const,
    tabIndex: 0,
    "aria-label": contentOf(part) || kindOf(part),
  };
}

export const PartView = memo(function PartView(props: Props) {
  const { part, setting, parent, control, css } = props;
  const { styles, isLive } = setting;
  const radios = isLive ? walk(part).filter(({ type }) => type === "radio_button") : [];
  const choice = radios.length > 1 ? part.id : props.choice;
  const isBare = part.type === "slider" || (isToggle(part.type) && !part.children?.length);
  const own = isBare ? { ...part, surface: undefined, children: [] } : part;
  const style = { ...declarations(own, parent, styles), ...css };
  const facts = {
    "data-id": part.id,
    "data-doubtful": part.doubtful || undefined,
    ...(isLive && linkOf(part)),
  };
  if (part.type === "mark" && control) {
    return <Control part={control} isLive={isLive} choice={choice} style={style} />;
  }
  if (isBare) {
    return (
      <div {...facts} style={{ ...style, display: "flex" }}>
        <Control part={part} isLive={isLive} choice={choice} style={{ width: "100%" }} />
      </div>
    );
  }
  if (isLive && part.text && control && isField(control.type)) {
    return <input style={style} placeholder={part.text} aria-label={part.text} size={1} />;
  }
  const drawing = drawingOf(part, styles);
  if (drawing && !drawing.isSign) {
    return (
      <Artwork drawing={drawing} style={{ ...style, color: color(drawing.color) }} {...facts} />
    );
  }
  const lacksMark = isToggle(part.type) && !walk(part).some(({ type }) => type === "mark");
  const url = part.picture && !lacksMark && pictureUrl(part.picture, setting.projectId);
  if (url) style.backgroundImage = `url(${url})`;
  if (lacksMark) style.position ??= "relative";
  const isInput = isField(part.type) || isToggle(part.type);
  const Box = isLive && isInput ? "label" : "div";
  return (
    <Box
      {...facts}
      class={drawing ? "signed" : undefined}
      dir={RIGHT_TO_LEFT.test(part.text ?? "") ? "auto" : undefined}
      style={style}
    >
      {part.text && <Words part={part} />}
      {drawing && <Artwork drawing={drawing} aria-hidden="true" />}
      {part.children?.map((child) => (
        <PartView
          key={child.id}
          part={child}
          setting={setting}
          parent={part.stack ?? NO_STACK}
          control={isInput ? part : control}
          choice={choice}
        />
      ))}
      {lacksMark && (
        <Control part={part} isLive={isLive} choice={choice} style={besideItsWords(part)} />
      )}
    </Box>
  );
});
