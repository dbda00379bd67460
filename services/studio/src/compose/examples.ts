// Graphs to start from.
import type { Graph } from "./graph.ts";

export const EXAMPLES: Required<Pick<Graph, "name" | "components">>[] = [
  {
    name: "Sign-in",
    components: [
      { id: "image-1", type: "image", name: "Logo" },
      { id: "heading-1", type: "heading", text: "Welcome back" },
      { id: "text_input-1", type: "text_input", name: "Email", text: "Email", icon: "mail" },
      { id: "text_input-2", type: "text_input", name: "Password", text: "Password", icon: "lock" },
      { id: "button-1", type: "button", text: "Sign in" },
      { id: "link-1", type: "link", text: "Forgot your password?" },
    ],
  },
  {
    name: "Inbox",
    components: [
      { id: "toolbar-1", type: "toolbar", text: "Inbox" },
      {
        id: "row-1",
        type: "row",
        name: "Filters",
        children: [{ id: "chip-1", type: "chip", text: "All\nUnread\nStarred", repeat: 3 }],
      },
      {
        id: "list_item-1",
        type: "list_item",
        name: "Message",
        repeat: 4,
        children: [
          { id: "avatar-1", type: "avatar" },
          { id: "text-1", type: "text", name: "Sender", text: "Maya\nTom\nInes\nRavi" },
          { id: "text-2", type: "text", name: "Preview", text: "See you at one" },
        ],
      },
    ],
  },
  {
    name: "Shop",
    components: [
      { id: "text_input-1", type: "text_input", name: "Search", text: "Search", icon: "search" },
      {
        id: "grid-1",
        type: "grid",
        children: [
          {
            id: "card-1",
            type: "card",
            name: "Product",
            repeat: 4,
            children: [
              { id: "image-1", type: "image" },
              { id: "text-1", type: "text", text: "Fern\nCactus\nIvy\nAloe" },
            ],
          },
        ],
      },
      {
        id: "bottom_navigation-1",
        type: "bottom_navigation",
        children: [{ id: "icon-1", type: "icon", icon: "home\nshopping-cart\nuser", repeat: 3 }],
      },
    ],
  },
];
