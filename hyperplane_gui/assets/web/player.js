// A frame lists the parts that each slot of the markup holds. Nothing is drawn or worked out here.
customElements.get("hyperplane-player") || customElements.define("hyperplane-player", class extends HTMLElement {
  async connectedCallback() {
    if (this.shadowRoot) return;
    // A shadow root keeps this player's ids and styles apart from the page's and other players'.
    const root = this.attachShadow({ mode: "open" });
    root.innerHTML = "<slot></slot>";
    const bytes = Uint8Array.from(atob(this.dataset.run), (letter) => letter.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    this.run = await new Response(text).json();
    root.innerHTML = this.run.markup;
    this.slots = [...root.querySelectorAll(".slot")].map((element) => ({ element, made: new Map() }));
    this.captions = [...root.querySelectorAll(".caption")];
    this.last = this.run.frames.length - 1;
    this.find("slider").max = this.last;
    this.find("place").style.width = `${0.9 * Math.max(...this.run.places.map((one) => one.length))}ch`;
    this.listen();
    this.preload();
    this.show(this.run.opening);
  }

  disconnectedCallback() {
    if (this.timer) this.setPlaying(false);
  }

  find(id) {
    return this.shadowRoot.getElementById(id);
  }

  listen() {
    const back = () => this.go(this.frame - 1), step = () => this.go(this.frame + 1);
    const play = () => this.setPlaying(!this.timer);
    const keys = { ArrowLeft: back, ArrowRight: step, " ": play, Home: () => this.go(0), End: () => this.go(this.last) };
    this.find("back").onclick = back;
    this.find("step").onclick = step;
    this.find("play").onclick = play;
    this.find("slider").oninput = (event) => this.go(event.target.valueAsNumber);
    this.shadowRoot.addEventListener("keydown", (event) => {
      if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.stopPropagation();
      if (event.key === " " && event.target.localName === "button") return; // It clicks the button.
      event.preventDefault();
      keys[event.key]();
    });
  }

  // An image that is not yet loaded would be missing for a moment when its frame comes.
  preload() {
    const urls = this.run.parts.flatMap((part) => part.match(/^<image .* href="(.*)"/)?.[1] ?? []);
    this.images = urls.map((src) => Object.assign(new Image(), { src }));
  }

  go(frame) {
    this.setPlaying(false);
    this.show(Math.max(0, Math.min(frame, this.last)));
  }

  setPlaying(playing) {
    const advance = () => {
      this.show(this.frame === this.last ? 0 : this.frame + 1);
      if (this.frame === this.last) this.setPlaying(false);
    };
    clearInterval(this.timer);
    this.timer = playing ? setInterval(advance, 1000 * this.run.seconds) : 0;
    this.find("play").classList.toggle("playing", playing);
    this.find("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    this.find("captions").setAttribute("aria-live", playing ? "off" : "polite");
    if (playing) advance();
  }

  show(frame) {
    this.frame = frame;
    this.run.frames[frame].forEach((parts, index) => this.fill(this.slots[index], parts));
    this.captions.forEach((caption, index) => caption.classList.toggle("shown", index === frame));
    this.find("slider").value = frame;
    this.find("slider").setAttribute("aria-valuetext", this.run.places[frame]);
    this.find("place").textContent = this.run.places[frame];
  }

  // Parts that the last frame had too are left in place.
  fill(slot, parts) {
    const { element, made } = slot;
    slot.made = new Map();
    const wanted = parts.map((part) => {
      let child = slot.made.has(part) ? null : made.get(part);
      if (!child) {
        const holder = element.cloneNode(false);
        holder.innerHTML = this.run.parts[part];
        child = holder.firstChild;
      }
      slot.made.set(part, child);
      return child;
    });
    const kept = new Set(wanted);
    for (const child of [...element.children]) if (!kept.has(child)) child.remove();
    let next = element.firstChild;
    for (const child of wanted) {
      if (child === next) next = next.nextSibling;
      else element.insertBefore(child, next);
    }
  }
});
