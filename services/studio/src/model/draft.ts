// A copy of a project's records that an edit works on.
import type { RecordJson, TreeNodeJson } from "../generated/wirelift/v1/project_pb.ts";
import { freshId } from "./ids.ts";
import { applied, type Change, pruned, type Records } from "./records.ts";
import { FIELD_ICONS, TEXT_STYLES } from "./templates.ts";
import { idOf, nodeKey, nodesByParent, type Part } from "./tree.ts";

export type Fields = Partial<Omit<Part, "id" | "children">>;

export class Draft {
  records: Map<string, RecordJson>;
  #families?: Map<string, TreeNodeJson[]>;

  constructor(records: Records) {
    this.records = new Map(records);
  }

  node(id: string): TreeNodeJson | undefined {
    return this.records.get(nodeKey(id))?.node;
  }

  parentOf(id: string) {
    return this.node(id)?.parent ?? "";
  }

  /** The screens are the children of "". */
  childrenOf(id: string): string[] {
    this.#families ??= nodesByParent(this.records);
    return this.#families.get(id)?.map(idOf) ?? [];
  }

  placeOf(id: string) {
    return this.childrenOf(this.parentOf(id)).indexOf(id);
  }

  /** Without its children. */
  element(id: string): Part {
    return { type: "", ...this.node(id)?.element, id, children: undefined };
  }

  part(id: string): Part {
    return { ...this.element(id), children: this.childrenOf(id).map((child) => this.part(child)) };
  }

  put(record: RecordJson) {
    this.records.set(record.key ?? "", pruned(record));
  }

  apply(changes: Change[]) {
    this.records = new Map(applied(this.records, changes));
    this.#families = undefined;
  }

  update(id: string, change: Fields | ((part: Part) => Fields)) {
    const [node, old] = [this.node(id), this.element(id)];
    const element = { ...old, ...(typeof change === "function" ? change(old) : change) };
    if (node) this.#putNode({ ...node, element });
  }

  /** `index` counts the parent's other children. */
  move(id: string, parent: string, index: number) {
    const siblings = this.childrenOf(parent).filter((other) => other !== id);
    if (parent === this.parentOf(id) && index === this.placeOf(id)) return;
    this.#putNode({ ...this.node(id), parent, order: this.#orderAt(siblings, index) });
  }

  insert(part: Part, parent: string, index = this.childrenOf(parent).length) {
    this.#putTree(part, parent, this.#orderAt(this.childrenOf(parent), index), new Map());
  }

  remove(id: string) {
    for (const inner of this.#idsIn(id)) this.records.delete(nodeKey(inner));
    this.#families = undefined;
  }

  /** In place of the part of its id. Those inside that keep their ids keep their records. */
  replace(part: Part) {
    const { parent = "", order = 0 } = this.node(part.id) ?? {};
    const old = new Map(this.#idsIn(part.id).map((id) => [id, this.node(id) ?? {}]));
    this.remove(part.id);
    if (old.get(part.id)?.element) this.#putTree(part, parent, Number(order), old);
  }

  #idsIn(id: string): string[] {
    return [id, ...this.childrenOf(id).flatMap((child) => this.#idsIn(child))];
  }

  #putTree(part: Part, parent: string, order: number, old: Map<string, TreeNodeJson>) {
    const { children = [], ...element } = part;
    this.#putNode({ box: old.get(part.id)?.box, element, parent, order });
    let last = Number.NEGATIVE_INFINITY;
    for (const child of children) {
      const before = old.get(child.id);
      const kept = before?.parent === part.id ? Number(before.order ?? 0) : last;
      last = kept > last ? kept : Math.max(last + 1, 1);
      // A new id may be taken on another screen, as those of a variation's groups may be.
      this.#putTree(this.node(child.id) ? { ...child, id: freshId() } : child, part.id, last, old);
    }
  }

  #putNode(node: TreeNodeJson) {
    const old = this.node(idOf(node));
    if (!old || old.parent !== node.parent || old.order !== node.order) this.#families = undefined;
    this.put({ key: nodeKey(idOf(node)), node });
    const { textStyle = "", icon = "" } = node.element ?? {};
    this.#supply(`text_style/${textStyle}`, {
      textStyle: TEXT_STYLES.find((s) => s.name === textStyle),
    });
    this.#supply(`icon/${icon}`, { icon: Object.values(FIELD_ICONS).find((i) => i.name === icon) });
  }

  /** A project holds only the standard styles that it has used so far. */
  #supply(key: string, record: RecordJson) {
    if ((record.textStyle || record.icon) && !this.records.has(key)) this.put({ key, ...record });
  }

  #orderAt(siblings: string[], index: number): number {
    const orders = siblings.map((id) => Number(this.node(id)?.order ?? 0));
    const low = orders[Math.min(index, orders.length) - 1] ?? (orders[0] ?? 2) - 2;
    const high = orders[index] ?? low + 2;
    const middle = (low + high) / 2;
    if (low < middle && middle < high) return middle;
    for (const [k, id] of siblings.entries()) this.#putNode({ ...this.node(id), order: k + 1 });
    return index + 0.5;
  }
}
