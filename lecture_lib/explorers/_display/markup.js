// Showing new markup by changing only what differs, so that the browser keeps its styles and layout for the rest.

const MOST_TO_COMPARE = 150; // children. A crowd of markers is sooner replaced.

function showMarkup(parent, markup) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: markup });
  matchChildren(parent, content);
}

function matchChildren(parent, wanted) {
  const [have, want] = [[...parent.childNodes], [...wanted.childNodes]];
  want.forEach((node, index) => (have[index] ? match(have[index], node) : parent.append(node)));
  for (const spare of have.slice(want.length)) spare.remove();
}

function match(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (kind(node) !== kind(wanted) || wanted.childElementCount > MOST_TO_COMPARE) return node.replaceWith(wanted);
  if (node.nodeType === Node.TEXT_NODE) return (node.data = wanted.data);
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name);
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  matchChildren(node, wanted);
}

function kind(node) {
  return `${node.nodeName} ${node.getAttributeNames?.()}`;
}
