// The table. A game's state is a function of `made`, the number of flips made so far.

const MOST_CARDS_DRAWN = 120;
const STATE_WORDS = {
  unseen: 'never seen',
  seen: 'seen before',
  up: 'face up',
  won: 'won',
};

function element(tag, className, text = '') {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

class Game {
  constructor({ faces, turns }) {
    this.faces = faces;
    this.turns = turns;
    this.flips = turns.reduce((sum, turn) => sum + turn.cards.length, 0);
    this.seenAt = new Array(faces.length + 1).fill(Infinity);
    this.wonAt = [...this.seenAt];
    turns.forEach((turn, index) => turn.cards.forEach((card, order) => {
      this.seenAt[card] = Math.min(this.seenAt[card], 2 * index + order + 1);
      if (turn.won) this.wonAt[card] = 2 * index + 2;
    }));
  }

  // The turn in progress, its cards that are face up, and whether it is over.
  moment(made) {
    const index = Math.ceil(made / 2) - 1;
    const turn = this.turns[index];
    const up = turn ? turn.cards.slice(0, made - 2 * index) : [];
    return { made, index, turn, up, isOver: up.length === turn?.cards.length };
  }

  state(card, { made, up }) {
    if (up.includes(card)) return 'up';
    if (this.wonAt[card] <= made) return 'won';
    return this.seenAt[card] <= made ? 'seen' : 'unseen';
  }

  face(card) {
    return this.faces[card - 1];
  }
}

function newLegend() {
  const legend = element('p', 'legend muted');
  const states = Object.entries(STATE_WORDS);
  legend.append(...states.map(([state, words]) => element('span', `key ${state}`, words)));
  return legend;
}

function newCard() {
  const card = element('li', 'card');
  card.append(element('span', 'back'), element('span', 'front'), element('small', 'position'));
  for (const part of card.children) part.setAttribute('aria-hidden', 'true');
  return card;
}

function showCard(node, game, card, moment) {
  const [face, state] = [game.face(card), game.state(card, moment)];
  if (node.dataset.card === String(card) && node.dataset.state === state) return;
  Object.assign(node.dataset, { card, state });
  const [back, front, position] = node.children;
  back.textContent = front.textContent = face;
  position.textContent = card;
  // The golden angle keeps the hues of nearby values far apart.
  node.style.setProperty('--hue', ((Number(face) || face.charCodeAt(0)) * 137.5) % 360);
  const value = state === 'unseen' ? '' : `, ${face}`;
  node.setAttribute('aria-label', `Card ${card}: ${STATE_WORDS[state]}${value}`);
}

// Each of these fills `felt`, and returns the function that shows a moment on it.

function cardBoard(felt, game) {
  const list = element('ol', 'cards');
  const count = game.faces.length;
  list.style.setProperty('--columns', Math.ceil(count / Math.ceil(count / 10)));
  const nodes = game.faces.map(newCard);
  list.append(...nodes);
  felt.append(list, newLegend());
  return (moment) => nodes.forEach((node, index) => showCard(node, game, index + 1, moment));
}

// A large game is a map with a dot for each card, under the two cards of the turn.
function mapBoard(felt, game) {
  const count = game.faces.length;
  const columns = Math.ceil(Math.sqrt(count * 2.5));
  const cell = Math.max(1, Math.floor(1200 / columns));
  const dot = Math.max(1, cell - Math.ceil(cell / 8));
  const hand = element('ol', 'cards hand');
  const nodes = [newCard(), newCard()];
  const map = element('canvas', 'map');
  Object.assign(map, { width: columns * cell, height: Math.ceil(count / columns) * cell });
  map.setAttribute('role', 'img');
  map.setAttribute('aria-label', `A map of the ${count} cards`);
  const key = newLegend();
  hand.append(...nodes);
  felt.append(hand, map, key);
  const pen = map.getContext('2d');
  const paint = (card, grow) => {
    const [column, row] = [(card - 1) % columns, Math.floor((card - 1) / columns)];
    pen.fillRect(column * cell - grow, row * cell - grow, dot + 2 * grow, dot + 2 * grow);
  };
  return (moment) => {
    const cards = (moment.turn ?? game.turns[0])?.cards ?? [];
    nodes.forEach((node, index) => {
      node.hidden = index >= cards.length;
      if (!node.hidden) showCard(node, game, cards[index], moment);
    });
    pen.clearRect(0, 0, map.width, map.height);
    for (const state of ['unseen', 'seen', 'won', 'up']) {
      pen.fillStyle = getComputedStyle(key.querySelector(`.${state}`), '::before').backgroundColor;
      for (let card = 1; card <= count; card++) {
        if (game.state(card, moment) === state) paint(card, state === 'up' ? 4 : 0);
      }
    }
  };
}
