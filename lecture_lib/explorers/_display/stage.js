// The widget: a still layer, a moving layer and handles, with a table beside them and words below.

const NOTICES = {
  ready: "",
  waiting: "Waiting for Python, which is busy. The picture will catch up.",
  silent: "Python is busy or out of reach. If no cell is running, run the notebook again.",
  gone: "Python has stopped, so this is a still. Choose Run ▸ Run All Cells.",
};

function render(model, el, line) {
  el.classList.add("lecture-picture");
  const stage = element("div", "lecture-stage", el);
  const layers = element("div", "lecture-layers", stage);
  const still = Object.assign(element("img", "lecture-still", layers), { alt: model.get("description") });
  const moving = element("div", "lecture-moving", layers);
  const drawing = element("div", "lecture-drawing", moving);
  const handleLayer = element("div", "lecture-handles", moving);
  const notice = Object.assign(element("p", "lecture-notice", el), { role: "status" });
  const table = element("div", "lecture-table", stage);
  const hint = element("p", "lecture-hint", el);
  const words = element("span", "", hint);
  const wayBack = Object.assign(element("button", "", hint), { textContent: "Back to my points" });
  const message = element("p", "lecture-message", el);
  const handles = new Handles(handleLayer, line);
  wayBack.addEventListener("click", () => line.send({ action: "way back" }));

  const [width, height, tableWidth] = model.get("sizes");
  layers.style.aspectRatio = `${width} / ${height}`;

  const painters = {
    overlay: (markup) => showMarkup(drawing, markup),
    table(markup) {
      showMarkup(table, markup);
      stage.style.gridTemplateColumns = `minmax(0, ${width}fr)${markup ? ` minmax(0, ${tableWidth}fr)` : ""}`;
    },
    hint: (text) => (words.textContent = text),
    way_back: (offered) => (wayBack.hidden = !offered),
    message: ({ text = "", role = "status" }) => Object.assign(message, { role, textContent: text }),
  };
  const painted = {};
  let loading = false;

  function paint() {
    if (loading) return;
    const background = model.get("background");
    if (background !== painted.background && background?.byteLength) {
      // The layers change together, so the rest waits for the image.
      loading = true;
      URL.revokeObjectURL(still.src);
      still.src = URL.createObjectURL(new Blob([(painted.background = background)], { type: "image/png" }));
      still.onload = still.onerror = () => {
        loading = false;
        paintTheRest();
        paint();
      };
    } else paintTheRest();
  }

  function paintTheRest() {
    for (const [name, painter] of Object.entries(painters)) {
      if (painted[name] !== model.get(name)) painter((painted[name] = model.get(name)));
    }
    handles.show(model.get("handles"));
  }

  function showState() {
    if (notice.textContent !== NOTICES[line.state]) notice.textContent = NOTICES[line.state];
    if (line.state !== "gone") return;
    const others = [...(el.closest(".lecture-explorer")?.children ?? [])].filter((part) => !part.contains(el));
    notice.classList.add("lecture-gone");
    for (const part of [...others, handleLayer, hint]) part.inert = true;
  }

  const closing = new AbortController();
  model.on("change", paint);
  line.addEventListener("change", showState, { signal: closing.signal });
  watchControls(el, line, closing.signal);
  paintTheRest();
  paint();
  showState();
  return () => {
    closing.abort();
    URL.revokeObjectURL(still.src);
  };
}

export default () => {
  let line;
  return {
    initialize({ model }) {
      line = new Line(model);
      const forgetStill = keepStill(model);
      return () => {
        line.close();
        forgetStill();
      };
    },
    render: ({ model, el }) => render(model, el, line),
  };
};
