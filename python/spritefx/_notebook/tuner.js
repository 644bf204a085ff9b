// The page's side of the widget. widget.py says what the two exchange, and controls.py what a
// control is. Users' text only ever becomes text nodes and properties, never markup.

const SMALLEST_SIDE = 384; // a smaller picture is enlarged towards this by a whole number
const MOST_SLIDERS = 12; // of one array; a longer one shows one element at a time
const MOST_OPEN_GROUPS = 5;
const SETTLE_MS = 300, PATIENCE_MS = 10_000, SWEEP_MS = 4000;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const clamp = (number, [low, high]) => Math.min(Math.max(number, low), high);
const rounded = (number) => Number(number.toPrecision(7));

/** Keeps one request in flight, and pools whatever happens until it is answered. */
class Line {
  constructor(model, onIdle) {
    Object.assign(this, {model, onIdle, waiting: null, sent: null, point: null});
  }

  get isIdle() {
    return !this.sent && !this.waiting;
  }

  /** Whether the kernel has yet to see the latest value of that control. */
  holds(name) {
    return [this.sent, this.waiting].some((request) => request?.values && name in request.values);
  }

  set(name, value) {
    this.ask({values: {...this.waiting?.values, [name]: value}, isFinal: false});
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.ask({isFinal: true}), SETTLE_MS);
  }

  pointAt(point) {
    this.point = point;
    if (point) this.ask({});
  }

  ask(more) {
    this.waiting = {...this.waiting, ...more};
    if (!this.sent) this.next();
  }

  next() {
    clearTimeout(this.patience);
    this.sent = this.waiting && {...this.waiting, point: this.point, id: String(Math.random())};
    this.waiting = null;
    if (!this.sent) return;
    this.patience = setTimeout(() => this.next(), PATIENCE_MS); // an answer can be lost
    this.model.set("request", this.sent);
    this.model.save_changes();
  }

  hear() {
    if (this.model.get("answered") !== this.sent?.id) return;
    this.next();
    this.onIdle();
  }

  close() {
    clearTimeout(this.settling);
    clearTimeout(this.patience);
  }
}

/** The rows of one parameter. */
class Control {
  constructor(described, line, player) {
    Object.assign(this, described, {line, player, updates: [], shown: null, isSet: true});
    this.node = element("div", {className: "control", title: this.help});
    if (this.kind === "choice") this.addChoice();
    else this.addElements();
    if (this.isOptional) this.addSwitch();
  }

  show(value) {
    this.node.hidden = !value;
    if (!value) return;
    Object.assign(this, value);
    this.node.classList.toggle("unset", this.isOptional && !this.isSet);
    for (const update of this.updates) update();
  }

  change(shown, isSet = true) {
    this.show({shown, isSet});
    this.line.set(this.name, isSet ? shown : null);
  }

  changeFrom(index, ...numbers) {
    this.change(this.shown.map((old, i) => numbers[i - index] ?? old));
  }

  addRow(label, input, ...more) {
    input.setAttribute("aria-label", label);
    const name = element("span", {className: "name"}, element("span", {}, label));
    this.node.append(name, input, element("span", {className: "more"}, ...more));
  }

  addSwitch() {
    const box = element("input", {type: "checkbox", title: "Unticked, it is left to the effect"});
    box.setAttribute("aria-label", `set ${this.label}`);
    box.onchange = () => this.change(this.shown, box.checked);
    this.updates.push(() => (box.checked = this.isSet));
    this.node.firstChild.append(box);
  }

  addChoice() {
    const list = element("select", {}, ...this.choices.map((each) => new Option(each)));
    list.onchange = () => this.change(list.value);
    this.updates.push(() => (list.value = this.shown));
    this.addRow(this.label, list);
  }

  addElements() {
    const [count, width] = this.shape;
    if (count * (this.kind === "color" ? 2 : width) <= MOST_SLIDERS) {
      for (let i = 0; i < count; i++) {
        this.addElement(count > 1 ? `${this.label}[${i}]` : this.label, () => i * width, width);
      }
      return;
    }
    const options = Array.from({length: count}, (_, i) => new Option(`[${i}]`));
    const list = element("select", {onchange: () => this.show({})}, ...options);
    this.addRow(`${this.label} element`, list);
    this.addElement(`${this.label}[…]`, () => list.selectedIndex * width, width);
  }

  /** `start` gives the index of its first number. */
  addElement(label, start, width) {
    if (this.kind === "color") {
      this.addPicker(label, start, width);
      if (width === 4) this.addSlider(`${label} alpha`, () => start() + 3);
      return;
    }
    for (let i = 0; i < width; i++) {
      const add = this.kind === "flag" ? this.addTick : this.addSlider;
      add.call(this, width > 1 ? `${label} ${"xyzw"[i]}` : label, () => start() + i);
    }
  }

  addTick(label, index) {
    const box = element("input", {type: "checkbox"});
    box.onchange = () => this.changeFrom(index(), Number(box.checked));
    this.updates.push(() => (box.checked = Boolean(this.shown[index()])));
    this.addRow(label, box);
  }

  addPicker(label, start, width) {
    const picker = element("input", {type: "color"}), numbers = element("code");
    const own = () => this.shown.slice(start(), start() + width);
    picker.oninput = () => {
      const bytes = picker.value.match(/\w\w/g).map((pair) => parseInt(pair, 16));
      const rgb = bytes.map((byte) => Number((byte * this.white / 255).toFixed(4)));
      const isUnset = width === 4 && own().every((each) => !each); // no colour shows at alpha 0
      this.changeFrom(start(), ...rgb, ...(isUnset ? [this.white] : []));
    };
    this.updates.push(() => {
      const bytes = own().slice(0, 3).map((each) => Math.round(clamp(each / this.white, [0, 1]) * 255));
      picker.value = `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
      numbers.textContent = own().slice(0, 3).map((each) => Number(each.toFixed(2))).join(" ");
    });
    this.addRow(label, picker, numbers);
  }

  addSlider(label, index) {
    const [min, max] = this.span, {step} = this;
    const slider = element("input", {type: "range", min, max, step});
    const box = element("input", {type: "number", step: step === 1 ? 1 : "any"});
    const play = element("button", {type: "button", title: `Play ${label}`}, "▶");
    const move = (number) => this.changeFrom(index(), number);
    box.setAttribute("aria-label", `${label} value`);
    slider.oninput = () => move(slider.valueAsNumber);
    box.onchange = () => {
      if (!Number.isFinite(box.valueAsNumber)) return this.show({});
      const number = clamp(box.valueAsNumber, this.limits);
      // A slider's ends are only a guess, so typing beyond them moves them.
      Object.assign(slider, {min: Math.min(slider.min, number), max: Math.max(slider.max, number)});
      move(number);
    };
    play.onclick = () => this.player.toggle(play, slider, move, this.name === "time");
    this.updates.push(() => {
      const number = rounded(this.shown[index()]);
      slider.value = number;
      if (!box.matches(":focus") || box.dataset.shown !== String(number)) box.value = number;
      box.dataset.shown = number;
    });
    this.addRow(label, slider, box, play);
  }
}

/** Sweeps one slider at a time, over and over. */
class Player {
  toggle(button, slider, move, isClock) {
    const wasPlaying = this.button === button;
    this.stop();
    if (wasPlaying) return;
    this.button = button;
    button.textContent = "■";
    const low = Number(slider.min), length = slider.max - low;
    const period = isClock ? 1000 * length : SWEEP_MS;
    const start = performance.now() - (slider.value - low) / length * period;
    this.timer = setInterval(() => {
      slider.value = low + length * ((performance.now() - start) / period % 1);
      move(slider.valueAsNumber);
    }, 33);
  }

  stop() {
    clearInterval(this.timer);
    if (this.button) this.button.textContent = "▶";
    this.button = null;
  }
}

/** The picture, and what is under the pointer. */
function makeView(model, line) {
  const image = element("img", {className: "picture", alt: "The effect", draggable: false});
  const marks = element("img", {className: "marks", alt: ""});
  const marking = element("input", {type: "checkbox", checked: true}), nanText = element("span");
  const nan = element("label", {className: "nan"}, marking, nanText);
  const pixel = element("pre", {className: "pixel"}, "Point at a pixel to read it.\n \n ");
  const stack = element("div", {className: "stack"}, image, marks);

  image.onpointermove = ({clientX, clientY}) => {
    const [width, height] = model.get("picture").size, box = image.getBoundingClientRect();
    const x = clamp(Math.floor((clientX - box.left) / box.width * width), [0, width - 1]);
    const y = clamp(Math.floor((clientY - box.top) / box.height * height), [0, height - 1]);
    if (String([x, y]) !== String(line.point)) line.pointAt([x, y]);
  };

  function showPicture() {
    const picture = model.get("picture");
    const scale = Math.max(1, Math.floor(SMALLEST_SIDE / Math.max(...picture.size)));
    image.src = picture.url;
    stack.style.width = `${picture.size[0] * scale}px`;
    stack.classList.toggle("enlarged", scale > 1);
    nan.hidden = !picture.nan;
    nanText.textContent = picture.nan ?? "";
    marks.hidden = !picture.marks || !marking.checked;
    if (picture.marks) marks.src = picture.marks;
  }

  function showPixel() {
    const {point, value, raw} = model.get("pixel");
    if (!point) return;
    const written = raw.flatMap((text, i) => [
      i ? ", " : "",
      /NaN|inf/.test(text) ? element("mark", {}, text) : text,
    ]);
    pixel.replaceChildren(`x ${point[0]}, y ${point[1]}\nRGBA ${value.join(", ")}\nraw  `, ...written);
  }

  marking.onchange = showPicture;
  return {nodes: [stack, nan, pixel], showPicture, showPixel};
}

/** The controls. Those of a scene's sprite are made when its group is first opened. */
function makePanel(model, line, player) {
  const node = element("div", {className: "panel"});
  let controls = [];

  function showValues() {
    const {values} = model.get("state");
    for (const control of controls) if (!line.holds(control.name)) control.show(values[control.name]);
  }

  function fill(rows, described) {
    const made = described.map((each) => new Control(each, line, player));
    rows.append(...made.map((each) => each.node));
    for (const control of made) control.show(model.get("state").values[control.name]);
    controls.push(...made);
  }

  function build() {
    const groups = [];
    for (const each of model.get("panel")) {
      if (groups.at(-1)?.[0] !== each.group) groups.push([each.group, []]);
      groups.at(-1)[1].push(each);
    }
    player.stop();
    controls = [];
    node.replaceChildren();
    for (const [name, described] of groups) {
      const rows = element("div", {className: "rows"});
      const open = !name || groups.length <= MOST_OPEN_GROUPS;
      const folder = element("details", {open}, element("summary", {}, name));
      folder.ontoggle = () => rows.firstChild || fill(rows, described);
      if (open) fill(rows, described);
      if (name) folder.append(rows);
      node.append(name ? folder : rows);
    }
  }

  return {node, build, showValues};
}

function render({model, el}) {
  const player = new Player(), line = new Line(model, () => panel.showValues());
  const view = makeView(model, line), panel = makePanel(model, line, player);
  const error = element("pre", {className: "error", role: "alert"}), listing = element("pre");
  const uniforms = element("details", {}, element("summary", {}, "Uniforms"), listing);
  const left = element("div", {className: "view"}, ...view.nodes, error, uniforms);
  const hideStill = element("style", {}, `.${model.get("still_class")} { display: none !important }`);
  el.append(element("div", {className: "spritefx-tuner"}, left, panel.node), hideStill);

  const followers = {
    panel: panel.build,
    picture: view.showPicture,
    pixel: view.showPixel,
    error: () => (error.textContent = model.get("error")),
    answered: () => line.hear(),
    state: () => {
      listing.textContent = model.get("state").uniforms;
      uniforms.hidden = !listing.textContent;
      panel.showValues();
    },
  };
  for (const [name, follow] of Object.entries(followers)) {
    model.on(`change:${name}`, follow);
    follow();
  }
  return () => {
    player.stop();
    line.close();
    for (const [name, follow] of Object.entries(followers)) model.off(`change:${name}`, follow);
  };
}

export default {render};
