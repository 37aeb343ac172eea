// The controls, the words and the list of turns.

const MILLISECONDS_A_FLIP = 700;
const SHORTEST_TICK = 40;
const TURNS_LISTED = 200;
const KEYS = {
  ArrowLeft: 'back',
  ArrowRight: 'forward',
  Home: 'start',
  End: 'end',
  ' ': 'play',
  w: 'waste',
  W: 'waste',
};

// Their keys also scroll a page, and go on doing so while no replay is in sight.
const SCROLLING_ACTIONS = ['play', 'start', 'end'];

function turnResult(turn) {
  return [turn.won && 'pair', turn.waste && `${turn.waste} wasted`].filter(Boolean).join(', ');
}

class Player {
  constructor(root) {
    this.root = Object.assign(root, { hidden: false });
    const data = JSON.parse(this.part('script').textContent);
    this.game = new Game(data);
    this.ending = data.ending;
    this.lastPrint = data.lastPrint;
    const board = data.faces.length > MOST_CARDS_DRAWN ? mapBoard : cardBoard;
    this.showBoard = board(this.part('.felt'), this.game);
    this.slider = Object.assign(this.part('[type=range]'), { max: this.game.flips });
    this.part('[data-action=waste]').disabled = !data.turns.some((turn) => turn.waste);
    this.listen();
    this.show(data.start);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  listen() {
    this.root.addEventListener('click', ({ target, detail }) => {
      const { action, made } = target.closest('button')?.dataset ?? {};
      if (action) this.act(action);
      if (made) this.jump(Number(made));
      // A control that the mouse leaves the focus on would take Space for itself.
      if (detail && !target.closest('select')) this.root.focus({ preventScroll: true });
    });
    this.slider.addEventListener('input', () => this.jump(this.slider.valueAsNumber));
    this.part('[type=checkbox]').addEventListener('change', ({ target }) => {
      this.root.classList.toggle('revealed', target.checked);
    });
  }

  // How much of its height is in the window. Less than none is how far away it is.
  inSight() {
    const { top, bottom } = this.root.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }

  act(action) {
    if (action === 'play') return this.timer ? this.pause() : this.play();
    if (action === 'waste') return this.jump(this.nextWaste());
    const [made, end] = [this.made, this.game.flips];
    return this.jump({ start: 0, back: made - 1, forward: made + 1, end }[action]);
  }

  // The end of the next wasted turn, going round to the first after the last.
  nextWaste() {
    const ends = this.game.turns.flatMap((turn, index) => (turn.waste ? [2 * index + turn.cards.length] : []));
    return ends.find((end) => end > this.made) ?? ends[0] ?? this.made;
  }

  jump(made) {
    this.pause();
    this.show(made);
  }

  play() {
    const tick = () => {
      const pace = MILLISECONDS_A_FLIP / Number(this.part('select').value);
      this.show(this.made + Math.ceil(SHORTEST_TICK / pace));
      if (this.made === this.game.flips) this.pause();
      else this.timer = setTimeout(tick, Math.max(pace, SHORTEST_TICK));
    };
    if (this.made === this.game.flips) this.show(0);
    this.showPlaying(true);
    tick();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.showPlaying(false);
  }

  showPlaying(isPlaying) {
    this.part('[data-action=play]').textContent = isPlaying ? 'Pause' : 'Play';
    // A screen reader could not keep up with the flips.
    this.part('.status').setAttribute('aria-live', isPlaying ? 'off' : 'polite');
  }

  show(made) {
    const { flips, turns } = this.game;
    this.made = Math.max(0, Math.min(flips, made));
    const moment = this.game.moment(this.made);
    const { turn, isOver } = moment;
    this.root.dataset.result = (isOver && (turn.waste ? 'wasted' : turn.won && 'won')) || '';
    this.slider.value = this.made;
    this.slider.setAttribute('aria-valuetext', `${this.made} of ${flips} flips`);
    const cursor = this.part('.cursor');
    cursor?.setAttribute('transform', `translate(${(cursor.dataset.travel * this.made) / (2 * turns.length)})`);
    this.showBoard(moment);
    this.showWords(moment);
    this.showPrints(moment);
    this.showTurns(moment);
  }

  showWords({ made, index, turn, up, isOver }) {
    const { game } = this;
    const title = turn ? `Turn ${index + 1} of ${game.turns.length}` : 'Start';
    const shown = up.map((card) => `card ${card} shows ${game.face(card)}`).join(', ');
    this.part('.now').replaceChildren(element('strong', '', title), ` ${shown || 'every card is face down'} `);
    if (isOver && turnResult(turn)) {
      this.part('.now').append(element('span', `badge ${turn.waste ? 'fair' : 'good'}`, turnResult(turn)));
    }
    // What stands between backticks is code.
    const pieces = ((isOver && turn.reason) || '').split('`');
    const why = pieces.map((piece, index) => (index % 2 ? element('code', '', piece) : piece));
    this.part('.why').replaceChildren(...why.filter(Boolean));
    this.part('.ending').textContent = (made === game.flips && this.ending) || '';
  }

  showPrints({ made, turn, up }) {
    const prints = (turn?.prints ?? []).filter(({ flips }) => flips < up.length);
    if (made === this.game.flips && this.lastPrint) prints.push(this.lastPrint);
    const parts = prints.flatMap(({ when, text }) => [element('dt', '', when), element('dd', '', text)]);
    this.part('.prints').replaceChildren(...parts);
  }

  // A long game is listed a stretch at a time.
  showTurns({ index }) {
    const list = this.part('.turns');
    const first = Math.floor(Math.max(index, 0) / TURNS_LISTED) * TURNS_LISTED;
    const hadFocus = list.contains(document.activeElement);
    if (first !== this.firstListed) {
      this.firstListed = first;
      const turns = this.game.turns.slice(first, first + TURNS_LISTED);
      list.replaceChildren(...turns.map((turn, offset) => this.turnItem(turn, first + offset)));
    }
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const item = list.children[Math.max(index, 0) - first];
    if (!item) return;
    if (index >= 0) item.firstChild.setAttribute('aria-current', 'step');
    if (hadFocus) item.firstChild.focus({ preventScroll: true });
    list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  }

  turnItem(turn, index) {
    const button = element('button', turn.waste ? 'wasted' : turn.won ? 'won' : '');
    // The arrow keys reach every turn, so Tab need not stop at each.
    Object.assign(button, { type: 'button', tabIndex: -1 });
    button.dataset.made = 2 * index + turn.cards.length;
    const faces = turn.cards.map((card) => this.game.face(card));
    button.append(
      element('b', '', index + 1),
      element('span', '', `${turn.cards.join(', ')} → ${faces.join(', ')}`),
      element('em', '', turnResult(turn)),
    );
    const item = element('li', '');
    if (turn.prints) button.append(element('samp', '', turn.prints[0].text.split('\n')[0]));
    item.append(button);
    return item;
  }
}

// The keys move the replay that has the focus, or else the one that is most in sight.
function obeyKey(players, event) {
  const { target } = event;
  const action = KEYS[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  const ownsKey = action === 'play' ? 'select, input, summary, button:not(.turns *)' : 'select, input:not(.player *)';
  if (target.matches(`${ownsKey}, textarea, pre, .scroll`) && !target.matches('[type=range]')) return;
  const player = players.find(({ root }) => root.contains(target))
    ?? players.toSorted((one, other) => other.inSight() - one.inSight())[0];
  if (!player) return;
  if (player.inSight() <= 0) {
    if (SCROLLING_ACTIONS.includes(action)) return;
    player.root.scrollIntoView({ block: 'nearest' });
  }
  event.preventDefault();
  player.act(action);
}

function startPlayers() {
  const players = [...document.querySelectorAll('.player')].map((root) => new Player(root));
  document.addEventListener('keydown', (event) => obeyKey(players, event));
}

if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', startPlayers);
else startPlayers();
