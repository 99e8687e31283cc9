// A stand-in for Roll20's chat, written from descriptions of its markup. Tests drive it through `table`.
'use strict';

const ALPHABET = '-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz';
const GM = 'Gwen (GM)';

const query = new URLSearchParams(location.search);
const log = () => document.querySelector('#textchat .content');
const escaped = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const decoded = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));

// As in Roll20, which game a tab loads is not in its address.
const game = localStorage.getItem('game') ?? 'first';
const archive = () => JSON.parse(localStorage.getItem(`chat of ${game}`) ?? '[]');

const pushId = (milliseconds) => {
    const time = [7, 6, 5, 4, 3, 2, 1, 0].map((place) => Math.floor(milliseconds / 64 ** place));
    return [...time, ...crypto.getRandomValues(new Uint8Array(12))].map((one) => ALPHABET[one % 64]).join('');
};

const rollMarkup = (formula, sides, faces, total, dropped = []) => {
    const dice = faces.map((face, index) => (
        `<div data-origindex="${index}" class="diceroll d${sides}${dropped.includes(index) ? ' dropped' : ''}">`
        + `<div class="dicon"><div class="didroll">${face}</div><div class="backing"></div></div></div>`
    ));
    return `<div class="formula">${escaped(formula)}</div><div class="clear"></div>`
        + `<div class="formula formattedformula"><div class="dicegrouping">(${dice.join('+')})</div></div>`
        + `<div class="clear"></div><strong>=</strong><div class="rolled">${total}</div>`;
};

const cardMarkup = (text) => {
    const cell = (value) => value
        .replaceAll('%NEWLINE%', '<br>')
        .replace(/\[([^[\]]*)\]\((![^()]*)\)/g, '<a href="$2">$1</a>');
    const [[, , title], ...fields] = text.matchAll(/\{\{([^=]*)=(.*?)\}\}/g);
    const rows = fields.map(([, key, value]) => `<tr><td>${key}</td><td>${cell(value)}</td></tr>`);
    return `<div class="sheet-rolltemplate-default"><table><caption>${title}</caption>${rows.join('')}</table></div>`;
};

const table = {
    // What was sent from this tab's chat box: {text, as}.
    typed: [],
    // How far Roll20's clock is ahead of ours, in seconds.
    skew: 0,
    // While this is a list, what is sent goes into it, and does not show.
    held: null,
    lastSpeaker: null,

    build() {
        document.querySelector('#sidebar').innerHTML = '<div id="textchat"><div class="content"></div></div>'
            + '<div id="textchat-input"><textarea></textarea>'
            + `<select id="speakingas"><option>${GM}</option><option>The Innkeeper</option></select>`
            + '<button>Send</button></div>';
        table.lastSpeaker = null;
        log().innerHTML = '<div class="message system">A tip, which has no id.</div>';
        document.querySelector('#textchat-input button').addEventListener('click', () => {
            const box = document.querySelector('#textchat-input textarea');
            const sent = {text: box.value, as: document.querySelector('#speakingas').value};
            box.value = '';
            table.typed.push(sent);
            setTimeout(() => sent.text.split('\n').forEach((line) => table.enter(line, sent.as, 'you')));
        });
    },

    showHistory() {
        archive().slice(-100).forEach(table.show);
    },

    show({id, by, classes, body}) {
        const speaker = by === table.lastSpeaker ? '' : `<div class="spacer"></div><span class="by">${escaped(by)}:</span>`;
        table.lastSpeaker = by;
        log().insertAdjacentHTML('beforeend', `<div class="message ${classes}" data-messageid="${id}">${speaker}${body}</div>`);
    },

    // `age` is in seconds. A message that is not `shown` is only in the history.
    post(by, classes, body, {age = 0, shown = true, id = pushId(Date.now() + (table.skew - age) * 1000)} = {}) {
        const message = {id, by, classes, body};
        localStorage.setItem(`chat of ${game}`, JSON.stringify([...archive(), message]));
        if (table.held) table.held.push(message);
        else if (shown) table.show(message);
        return id;
    },

    release() {
        table.held.splice(0).forEach(table.show);
        table.held = null;
    },

    say: (by, text, options) => table.post(by, 'general', escaped(text), options),

    // A /roll of `formula`, which may end in a label, with these faces.
    roll(by, formula, faces, options = {}) {
        const [, sides, keep, bonus] = formula.match(/^\d*d(\d+)(k[hl]1?)?([-+]\d+)?/);
        const best = keep ? faces.indexOf((keep[1] === 'h' ? Math.max : Math.min)(...faces)) : null;
        const dropped = keep ? [...faces.keys()].filter((index) => index !== best) : [];
        const total = faces.reduce((sum, face, index) => sum + (dropped.includes(index) ? 0 : face), Number(bonus ?? 0));
        const body = rollMarkup(`${options.toGm ? '(To GM) ' : ''}rolling ${formula}`, sides, faces, total, dropped);
        return table.post(by, `rollresult ${options.classes ?? ''}`, body, options);
    },

    enter(line, by, classes) {
        const [, command, rest] = line.match(/^(?:(\/w gm|\/gmroll|\/r) )?(.*)/);
        if (line.startsWith('!')) return;
        if (command === '/gmroll') table.roll(by, rest, [4], {toGm: true, classes: `private ${classes}`});
        else if (command === '/r') table.roll(by, rest, [4], {classes});
        else {
            const body = rest.startsWith('&{template:default}') ? cardMarkup(rest) : escaped(rest);
            table.post(command ? '(To GM)' : by, `${command ? 'private whisper' : 'general'} ${classes}`, body);
        }
    },

    // The /r commands behind the buttons of the latest card that has any.
    buttons() {
        const cards = [...document.querySelectorAll('.sheet-rolltemplate-default')].filter((card) => card.querySelector('a'));
        const commands = [...cards.at(-1)?.querySelectorAll('a') ?? []].map((link) => decoded(link.getAttribute('href')));
        return commands.filter((command) => command.includes('/r ')).map((command) => command.split('/r ')[1]);
    },
};

table.build();
if (!query.has('late')) table.showHistory();
