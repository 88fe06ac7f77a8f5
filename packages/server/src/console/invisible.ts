// An API or a model gets the characters that a browser does not draw, so a person must see them too.
import { type ComponentChildren, options } from "preact";

/** Characters that are not drawn, or that reorder the text around them. */
const INVISIBLE = /(?![\t\n]|\r\n)[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
/** These match a text whose last character only shapes an emoji or a word of a joining script. */
const EMOJI_PART = /\p{Extended_Pictographic}(\uFE0F|(\uFE0F|\p{Emoji_Modifier})?\u200D)$/u;
const WORD_PART = /(?!\p{Script=Latin})\p{L}\p{M}?(\u200C|\u200D)$/u;

/** The escapes are JSON's, so JSON that is copied from the page keeps its value. */
const toEscapes = (text: string) =>
  text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

function spellOut(children: ComponentChildren): ComponentChildren {
  if (Array.isArray(children)) return children.map(spellOut);
  if (typeof children !== "string") return children;
  return children.replace(INVISIBLE, (found, at: number) => {
    const end = children.slice(Math.max(at - 4, 0), at + 1);
    return EMOJI_PART.test(end) || WORD_PART.test(end) ? found : toEscapes(found);
  });
}

/** Spells out such characters in the text of every element, so that no page can forget to. */
export function showInvisibleCharacters(): void {
  const next = options.vnode;
  options.vnode = (vnode) => {
    if (vnode.type && vnode.props.children) vnode.props.children = spellOut(vnode.props.children);
    next?.(vnode);
  };
}
