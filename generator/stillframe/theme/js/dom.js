// Making and changing elements. Text goes in as text, never as markup.

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function write(place, text) {
  if (place.textContent !== text) place.textContent = text;
}
