// The handles: an element for each thing that Python says can be grabbed. Places are shares of the picture.

const SLOP = 3; // px that a click may wander
const DOUBLE_CLICK = 450; // ms
const CROWD = 40; // points
const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const percent = (share) => `${100 * share}%`;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function element(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

class Handles {
  #layer;
  #line;
  #groups = new Map(); // by key: { offer, node, handles, field }
  #drag = null;
  #ahead = null; // a point that is shown at the pointer, until Python has caught up
  #lastClick = {};
  #focusNewest = null;

  constructor(layer, line) {
    this.#layer = layer;
    this.#line = line;
    layer.addEventListener("pointerdown", (event) => this.#press(event));
    // A pointermove waits for the screen's next refresh. Some browsers also tell of the move at once.
    for (const type of ["pointerrawupdate", "pointermove"]) layer.addEventListener(type, (event) => this.#move(event));
    layer.addEventListener("pointerup", (event) => this.#release(event));
    layer.addEventListener("pointercancel", (event) => this.#release(event));
    layer.addEventListener("keydown", (event) => this.#key(event));
    // Or the notebook would take the focus, and a slide show would take a swipe.
    layer.addEventListener("mousedown", (event) => event.target.grip && event.preventDefault());
    for (const type of ["mousedown", "dblclick", "touchstart", "touchend"]) {
      layer.addEventListener(type, (event) => event.target.grip && event.stopPropagation(), { passive: true });
    }
  }

  show(offers) {
    if (!this.#drag && this.#line.idle) this.#ahead = null;
    for (const [key, group] of this.#groups) {
      if (offers.some((offer) => offer.key === key)) continue;
      group.node.remove();
      this.#groups.delete(key);
    }
    for (const offer of offers) this.#showGroup(offer);
  }

  #showGroup(offer) {
    if (!this.#groups.has(offer.key)) this.#groups.set(offer.key, this.#newGroup(offer));
    const group = Object.assign(this.#groups.get(offer.key), { offer });
    const { handles, field, node } = group;
    const count = offer.spots.length;
    node.classList.toggle("lecture-crowd", count > CROWD);
    if (field) place(field, "panel", offer.box);
    while (handles.length > count) {
      const last = handles.pop();
      if (last === document.activeElement) (handles[count - 1] ?? field)?.focus({ preventScroll: true });
      last.remove();
    }
    while (handles.length < count) {
      handles.push(this.#newHandle(group, handles.length));
      if (this.#focusNewest === group) handles.at(-1).focus({ preventScroll: true });
      this.#focusNewest = null;
    }
    handles.forEach((handle, index) => {
      if (handle === this.#ahead) return;
      const spot = offer.spots[index];
      if (handle.hidden !== !spot) handle.hidden = !spot;
      if (spot) place(handle, offer.shape, offer.box, spot);
    });
  }

  #newGroup(offer) {
    const group = { offer, node: element("div", "", this.#layer), handles: [] };
    if (offer.shape === "point" && !offer.fixed) {
      group.field = element("div", "lecture-field", group.node);
      Object.assign(group.field, { tabIndex: 0, role: "button", ariaLabel: "Add a point", grip: { group } });
    }
    return group;
  }

  #newHandle(group, index) {
    const { shape, label, spots } = group.offer;
    const name = group.field ? `point ${index + 1}` : spots.length > 1 ? `${label} (${index + 1})` : label;
    const keys = `Arrow keys move it${group.field ? ", Delete removes it, Enter adds another" : ""}.`;
    const handle = element("div", "lecture-handle", group.node);
    handle.dataset.shape = shape;
    Object.assign(handle, { tabIndex: 0, role: "application", ariaRoleDescription: "handle" });
    return Object.assign(handle, { ariaLabel: `${name}. ${keys}`, grip: { group, index } });
  }

  #at(event) {
    const box = this.#layer.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  }

  #tell({ group, index }, action, more) {
    this.#line.send({ action, key: group.offer.key, index, ...more });
  }

  // Where points crowd, the one on top may not be the one that was meant.
  #nearest(event) {
    const [x, y] = this.#at(event);
    const { clientWidth, clientHeight } = this.#layer;
    const away = ({ spot, hidden }) =>
      hidden ? Infinity : Math.hypot((spot[0] - x) * clientWidth, (spot[1] - y) * clientHeight);
    return event.target.grip.group.handles.reduce((best, other) => (away(other) < away(best) ? other : best), event.target);
  }

  #press(event) {
    if (!event.target.grip || event.button !== 0 || this.#drag?.target.isConnected) return;
    const target = event.target.dataset.shape === "point" ? this.#nearest(event) : event.target;
    target.setPointerCapture(event.pointerId);
    target.focus({ preventScroll: true, focusVisible: false });
    this.#drag = { target, pressed: event, latest: event, at: this.#at(event), from: target.spot, moved: false };
  }

  #move(event) {
    const drag = this.#drag;
    if (drag?.pressed.pointerId !== event.pointerId) return;
    event.stopPropagation(); // or JupyterLab would spend a refresh on what the pointer is over
    if (distance(event, drag.latest) === 0) return;
    drag.latest = event;
    drag.moved ||= distance(event, drag.pressed) > SLOP;
    const { target, from } = drag;
    const { offer } = target.grip.group;
    if (!drag.moved || !from) return;
    const to = this.#at(event).map((share, axis) => from[axis] + share - drag.at[axis]);
    target.classList.add("lecture-held");
    if (offer.shape === "point") {
      const [left, top, right, bottom] = offer.box;
      const x = offer.along === "t" ? from[0] : clamp(to[0], left, right);
      const y = offer.along === "x" ? from[1] : clamp(to[1], top, bottom);
      place((this.#ahead = target), "point", offer.box, [x, y]);
    }
    this.#tell(target.grip, "drag", { from, to });
  }

  #release(event) {
    const drag = this.#drag;
    if (drag?.pressed.pointerId !== event.pointerId) return;
    this.#drag = null;
    const { target } = drag;
    target.classList.remove("lecture-held");
    if (drag.moved) {
      this.#lastClick = {};
      if (drag.from) this.#tell(target.grip, "release");
    } else if (event.type === "pointerup" && target.grip.group.field) this.#click(target, event);
  }

  // A double click on a point removes it. On an empty place it adds one point, as a single click does.
  #click(target, event) {
    const last = this.#lastClick;
    const again = event.timeStamp - last.event?.timeStamp < DOUBLE_CLICK && distance(event, last.event) < 12;
    this.#lastClick = again ? {} : { target, event };
    if (target === target.grip.group.field) {
      if (!again) this.#tell(target.grip, "add", { to: this.#at(event) });
    } else if (again && last.target === target) this.#tell(target.grip, "remove");
  }

  #key(event) {
    const { grip, spot } = event.target;
    if (!grip || !staysWithControl(event)) return;
    const { field, offer } = grip.group;
    const [left, top, right, bottom] = offer.box;
    if (event.key in ARROWS && spot) {
      this.#tell(grip, "nudge", { by: ARROWS[event.key].map((step) => step * (event.shiftKey ? 5 : 1)) });
    } else if (["Delete", "Backspace"].includes(event.key) && field && spot) {
      this.#tell(grip, "remove");
    } else if (["Enter", " "].includes(event.key) && field) {
      this.#focusNewest = grip.group;
      const middle = [(left + right) / 2, (top + bottom) / 2];
      this.#tell(grip, "add", { to: spot ? [spot[0] + (spot[0] < middle[0] ? 0.02 : -0.02), spot[1]] : middle });
    } else return;
    event.preventDefault();
  }
}

function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

function place(node, shape, [left, top, right, bottom], spot) {
  const wide = shape === "panel" || shape === "row";
  const tall = shape === "panel" || shape === "column";
  const across = wide ? `left:${percent(left)};width:${percent(right - left)}` : `left:${percent(spot[0])}`;
  const down = tall ? `top:${percent(top)};height:${percent(bottom - top)}` : `top:${percent(spot[1])}`;
  const css = `${across};${down}`;
  if (node.placed !== css) node.style.cssText = node.placed = css;
  node.spot = spot;
}
