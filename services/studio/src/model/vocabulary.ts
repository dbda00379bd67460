// The shipped types of component, and what each can hold.

export const TYPES = {
  Text: ["text", "heading", "paragraph", "link"],
  Controls: [
    "button",
    "text_input",
    "text_area",
    "dropdown",
    "checkbox",
    "radio_button",
    "switch",
    "slider",
    "stepper",
    "date_picker",
    "rating",
    "chip",
    "pager_indicator",
  ],
  Pictures: [
    "icon",
    "image",
    "avatar",
    "video",
    "map",
    "chart",
    "web_view",
    "advertisement",
    "background_image",
    "divider",
  ],
  Containers: ["container", "card", "list", "list_item", "table", "modal", "drawer"],
  Bars: ["toolbar", "tab_bar", "bottom_navigation", "button_bar", "status_bar"],
};

export const DEVICES = { Phone: [390, 844], Tablet: [820, 1180], Desktop: [1440, 900] } as const;

const among = (types: string[]) => (type: string) => types.includes(type);

export const isText = among(TYPES.Text);
export const isBar = among(TYPES.Bars);
export const isButton = among(["button", "secondary_button", "chip"]);
export const isField = among(["text_input", "text_area", "dropdown", "date_picker", "stepper"]);
export const isToggle = among(["checkbox", "radio_button", "switch"]);
export const isPicture = (type: string) =>
  TYPES.Pictures.includes(type) && type !== "icon" && type !== "divider";
/** Its words and icons are its children. */
export const isControl = (type: string) => isButton(type) || isField(type) || isToggle(type);
export const isLeaf = (type: string) =>
  isText(type) || ["icon", "mark", "divider", "slider", "rating", "pager_indicator"].includes(type);

export const titleOf = (type: string) =>
  type.replace(/[_-]/g, " ").replace(/^./, (letter) => letter.toUpperCase());
