// Hexmarch for Roll20. Install it once; then paste Hexmarch's "!hexmarch ..." lines into chat.
// It makes or updates handouts, tables and macros, and puts the Weather deck in order.
// It obeys only the GM, and only whispers. MIT licence.
(() => {
    'use strict';

    const VERSION = 1;
    const PATIENCE_MS = 5000;
    const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
    const PIECE = /!hexmarch ([0-9a-f]{8}) ([1-9]\d{0,4})\/([1-9]\d{0,4}) ([\w-]+)/g;
    const GM_ONLY = /^!hexmarch GM only/;

    // Pastes that still lack a line, by checksum.
    const waiting = new Map();

    // A stray "@{" in a name could stop the sandbox, and a new line would end the whisper.
    const inert = (text) => String(text)
        .replace(/[\u0000-\u001f\u007f-\u009f\u2028\u2029]/g, ' ')
        .replace(/[&#@%?/[\]{}()|*`<>"'=~^$]/g, (mark) => `&#${mark.charCodeAt(0)};`);

    const whisper = (lines) => sendChat('Hexmarch', `/w gm ${lines.map(inert).join('<br>')}`, null, {noarchive: true});

    // The sandbox has no atob. The payload is ASCII, so a byte is a character.
    const decode = (text) => {
        const characters = [];
        let bits = 0;
        let held = 0;
        for (const digit of text) {
            bits = ((bits << 6) | BASE64URL.indexOf(digit)) & 0xffff;
            held += 6;
            if (held >= 8) {
                held -= 8;
                characters.push(String.fromCharCode((bits >> held) & 0xff));
            }
        }
        return characters.join('');
    };

    const adler32 = (text) => {
        let low = 1;
        let high = 0;
        for (let at = 0; at < text.length; at += 1) {
            low = (low + text.charCodeAt(at)) % 65521;
            high = (high + low) % 65521;
        }
        return high * 65536 + low;
    };

    const create = (type, attributes) => {
        const made = createObj(type, attributes);
        if (!made) {
            throw new Error(`Roll20 would not make the ${type} ${attributes.name}`);
        }
        return made;
    };

    // Whatever the GM has changed about a thing that exists, such as who sees it, stays.
    const findOrCreate = (type, name, attributes) => {
        const found = findObjs({_type: type, name}, {caseInsensitive: true})[0];
        return found ? [found, 'Updated'] : [create(type, Object.assign({name}, attributes)), 'Made'];
    };

    // What was last put in each table and macro, by its id. Roll20 keeps `state` between games.
    const lastPut = () => {
        state.Hexmarch = state.Hexmarch || {};
        return state.Hexmarch;
    };

    const holdsOtherText = (thing, texts, coming) => {
        const ours = coming.concat(lastPut()[thing.id] || []);
        return texts.some((text) => text && !ours.includes(text));
    };

    const leftAlone = (kind, name) =>
        `Left the ${kind} ${name} alone, as it holds text of your own. Rename or delete it, then paste again.`;

    const putHandout = ({name, html, shared}) => {
        const [handout, done] = findOrCreate('handout', name, {inplayerjournals: shared ? 'all' : ''});
        handout.set(shared ? 'notes' : 'gmnotes', html);
        return `${done} the handout ${name}.`;
    };

    const putTable = ({name, items}) => {
        const [table, done] = findOrCreate('rollabletable', name, {showplayers: false});
        const old = findObjs({_type: 'tableitem', _rollabletableid: table.id});
        const names = items.map(([item]) => item);
        if (holdsOtherText(table, old.map((one) => one.get('name')), names)) {
            return leftAlone('table', name);
        }
        for (const [item, weight] of items) {
            // An item that stays keeps the picture that the GM gave it.
            const at = old.findIndex((one) => one.get('name') === item);
            if (at < 0) {
                create('tableitem', {_rollabletableid: table.id, name: item, weight});
            } else {
                old.splice(at, 1)[0].set('weight', weight);
            }
        }
        old.forEach((item) => item.remove());
        lastPut()[table.id] = names;
        return `${done} the table ${name}.`;
    };

    const putMacro = ({name, action, shared}, playerid) => {
        const mine = findObjs({_type: 'macro', _playerid: playerid, name})[0];
        if (mine && holdsOtherText(mine, [mine.get('action')], [action])) {
            return leftAlone('macro', name);
        }
        const macro = mine || create('macro', {_playerid: playerid, name, visibleto: shared ? 'all' : ''});
        macro.set('action', action);
        lastPut()[macro.id] = [action];
        return `${mine ? 'Updated' : 'Made'} the macro ${name}.`;
    };

    // "Light Rain", "light_rain.png", "Light Rain (2)" and "Light Rain (+2)" are all one card.
    const cardKey = (name) => String(name).toLowerCase()
        .replace(/\.(png|jpe?g|gif|webp)$/, '')
        .replace(/( ?\([+-]?\d+\))+$/, '')
        .replace(/[^a-z0-9\u0080-\uffff]/g, '');

    // The discard pile cannot be set, so spent cards go to the bottom, with any that Hexmarch does not know.
    const putDeck = ({name, draw, spent}) => {
        const [deck, done] = findOrCreate('deck', name, {showplayers: true, playerscandraw: false});
        const spare = findObjs({_type: 'card', _deckid: deck.id});
        let added = 0;
        const order = draw.concat(spent).map((card) => {
            const at = spare.findIndex((one) => cardKey(one.get('name')) === cardKey(card));
            added += at < 0 ? 1 : 0;
            return (at < 0 ? create('card', {_deckid: deck.id, name: card}) : spare.splice(at, 1)[0]).id;
        });
        recallCards(deck.id);
        // New cards are said not to count as the deck's until it has had a plain shuffle.
        shuffleDeck(deck.id);
        if (shuffleDeck(deck.id, true, order.concat(spare.map((card) => card.id))) === false) {
            throw new Error('Roll20 would not put its cards in order');
        }
        return [
            `${done} the deck ${name}: ${draw.length} to draw on top, ${spent.length} spent beneath.`,
            added ? `Cards added without pictures: ${added}.` : '',
            spare.length ? `At the bottom, not in play: ${spare.map((card) => card.get('name')).join(', ')}.` : '',
        ].filter(Boolean).join(' ');
    };

    // One failure must stop neither the rest nor the sandbox.
    const putEach = (things, put, playerid) => things.map((thing) => {
        try {
            return put(thing, playerid);
        } catch (error) {
            return `${thing.name} failed: ${error.message}. Make it by hand, then paste again.`;
        }
    });

    const unpack = (checksum, text, playerid) => {
        const json = decode(text);
        if (adler32(json) !== parseInt(checksum, 16)) {
            return ['That paste was damaged on the way, so nothing was changed. Copy it and paste it again.'];
        }
        const payload = JSON.parse(json);
        if (payload.version !== VERSION) {
            return ['That paste is from another version of Hexmarch. Install its Mod script, then paste again.'];
        }
        return [].concat(
            putEach(payload.handouts, putHandout),
            putEach(payload.tables, putTable),
            putEach(payload.macros, putMacro, playerid),
            putEach(payload.deck ? [payload.deck] : [], putDeck)
        );
    };

    const receive = (checksum, part, parts, text, playerid) => {
        const paste = waiting.get(checksum) || {pieces: new Map()};
        clearTimeout(paste.timer);
        paste.pieces.set(part, text);
        if (paste.pieces.size < parts) {
            const missing = `Waiting for more: ${paste.pieces.size} of ${parts} lines have come. Paste the rest, or all.`;
            paste.timer = setTimeout(() => whisper([missing]), PATIENCE_MS);
            waiting.set(checksum, paste);
            return;
        }
        waiting.delete(checksum);
        const whole = Array.from({length: parts}, (_, at) => paste.pieces.get(at + 1)).join('');
        whisper(unpack(checksum, whole, playerid));
    };

    on('chat:message', (msg) => {
        if (msg.type !== 'api' || !/^!hexmarch(\s|$)/.test(msg.content) || !playerIsGM(msg.playerid)) {
            return;
        }
        const pieces = Array.from(msg.content.matchAll(PIECE));
        if (!pieces.length && !GM_ONLY.test(msg.content)) {
            whisper(['Hexmarch is listening. Paste a Mod export here, whole, to bring it in.']);
        }
        for (const [, checksum, part, parts, text] of pieces) {
            try {
                receive(checksum, Number(part), Number(parts), text, msg.playerid);
            } catch (error) {
                whisper([`That paste could not be read: ${error.message}.`]);
            }
        }
    });
})();
