// CodeMirror, set up for Python. The build bundles it, and only pages with exercises load it.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// The colours of the page's other code.
const COLOURS = HighlightStyle.define(["keyword", "string", "comment", "number"].map((kind) =>
  ({ tag: tags[kind], color: `var(--jp-mirror-editor-${kind}-color)` })));

// A line that wraps, as most do on a phone, carries on to the right of its own indent.
const HANGING = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(Array.from({ length: doc.lines }, (_, n) => {
    const { text, from } = doc.line(n + 1), indent = text.search(/\S|$/) + 2;
    const style = `padding-left: ${indent + 1}ch; text-indent: -${indent}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  })));

export function newEditor(parent, doc, { name, edited, check }) {
  const checks = ["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: () => Boolean(check()) }));
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      pythonLanguage, indentUnit.of("    "), indentOnInput(), syntaxHighlighting(COLOURS),
      lineNumbers(), EditorView.lineWrapping, HANGING, bracketMatching(), history(),
      keymap.of([...checks, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": name }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && edited(state.doc.toString())),
    ],
  });
  return { replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }) };
}
