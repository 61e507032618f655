// Text from the data is only ever set as text, never as markup.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
