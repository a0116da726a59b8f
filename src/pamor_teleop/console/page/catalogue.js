// The buttons for what the robots can do: one group's, or the best matches for what has been typed.
const MOST_MATCHES = 24;
const SUGGESTIONS = /The nearest [^:]*:.*/;
export const MOVES = "Reachy";
export const PLACES = "go to a place";

const words = (text) => text.toLowerCase().match(/[\p{L}\p{N}']+/gu) ?? [];

export class Catalogue {
  #list;
  #groups;
  #search;
  #chosen;
  #entries = [];

  constructor(list, groups, search, chosen) {
    [this.#list, this.#groups, this.#search, this.#chosen] = [list, groups, search, chosen];
    search.oninput = () => this.#fill();
    groups.onchange = () => {
      search.value = "";
      this.#fill();
    };
  }

  // Each entry is a name, its group and its phrases.
  set(entries) {
    this.#entries = entries.map(([name, group, phrases]) => ({ name, group, phrases: [name, ...phrases] }));
    const names = [...new Set(entries.map(([, group]) => group))];
    this.#groups.replaceChildren(...names.map((name) => new Option(name, name, false, name === this.#groups.value)));
    this.#fill();
  }

  mark(action, isDisabled) {
    for (const button of this.#list.children) {
      Object.assign(button, { ariaPressed: button.textContent === action, disabled: isDisabled });
    }
  }

  // A refused search word has its suggestions here, as buttons, so a refusal must not name others.
  agreeWith(refusal) {
    const typed = this.#search.value.trim();
    const isSearch = words(typed).length && this.#list.children.length && refusal.includes(`'${typed}'`);
    return isSearch ? refusal.replace(SUGGESTIONS, "Choose one of the buttons under the box.") : refusal;
  }

  #fill() {
    const typed = words(this.#search.value);
    const shown = typed.length ? this.#matches(typed) : this.#entries.filter(({ group }) => group === this.#groups.value);
    this.#list.replaceChildren(...shown.map((entry) => this.#button(entry)));
  }

  // A phrase matches if each typed word begins one of its words. A name comes before a phrase, and short before long.
  #matches(typed) {
    const fits = (phrase) => typed.every((start) => words(phrase).some((word) => word.startsWith(start)));
    const rank = ({ name, phrases }) => (fits(name) ? name.length : 100 + phrases.find(fits).length);
    const found = this.#entries.filter(({ phrases }) => phrases.some(fits));
    return found.sort((one, other) => rank(one) - rank(other)).slice(0, MOST_MATCHES);
  }

  #button({ name, group, phrases }) {
    return Object.assign(document.createElement("button"), {
      textContent: name,
      title: [...new Set(phrases)].slice(0, 6).join(", "),
      className: group === MOVES ? "move" : "",
      onclick: () => this.#chosen(name, group),
    });
  }
}
