// Carries the chosen tab's requests to Hexmarch on 127.0.0.1, which a page may not reach by itself. MIT licence.
// The browser stops an idle worker, so it keeps nothing in variables.
'use strict';

const VERSION = 1;
const SIGNATURE = 'Hexmarch-Signature';
const MS_BEFORE_CALLING_AGAIN = 2000;
const MS_OF_PATIENCE = 25000;
const REFUSALS = {400: 'refused', 401: 'wrong-key', 413: 'refused', 426: 'old', 429: 'calling'};

const bytes = (text) => new TextEncoder().encode(text);
const toHex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

const choiceOf = async (tab) => {
    const {choice, game} = await chrome.storage.session.get(['choice', 'game']);
    if (!choice || choice.tab !== tab?.id) return null;
    return {at: choice.at, ids: game?.at === choice.at ? game.ids : []};
};

// The key signs each request and each reply, and never travels: another program may be the one on the port.
const call = async (request, signal) => {
    // Read each time, so that a new key or port needs no reload.
    const {port, key: secret} = await (await fetch('pairing.json', {cache: 'no-store'})).json();
    const key = await crypto.subtle.importKey('raw', bytes(secret), {name: 'HMAC', hash: 'SHA-256'}, false, ['sign', 'verify']);
    const body = JSON.stringify(request);
    const signature = toHex(await crypto.subtle.sign('HMAC', key, bytes(body)));
    const response = await fetch(`http://127.0.0.1:${port}/${VERSION}`, {
        method: 'POST',
        headers: {'Content-Type': 'application/json', [SIGNATURE]: signature},
        body,
        signal,
        credentials: 'omit',
        redirect: 'error',
    });
    if (!response.ok) return {status: REFUSALS[response.status] ?? 'stranger'};
    const text = await response.text();
    const theirs = fromHex(response.headers.get(SIGNATURE) ?? '');
    if (!await crypto.subtle.verify('HMAC', key, theirs, bytes(signature + text))) return {status: 'stranger'};
    const reply = JSON.parse(text);
    return {status: reply.passed_over ? 'passed-over' : 'connected', reply};
};

const relay = async (request, tab, hungUp) => {
    if ((await choiceOf(tab))?.at !== request.chosen) return {status: 'unchosen'};
    const signal = AbortSignal.any([hungUp, AbortSignal.timeout(MS_OF_PATIENCE)]);
    const outcome = await call(request, signal).catch(() => ({status: 'no-answer'}));
    if (hungUp.aborted) return outcome;
    const isUp = outcome.status === 'connected';
    // The tab may have closed meanwhile.
    chrome.action.setBadgeText({tabId: tab.id, text: isUp ? 'on' : '!'}).catch(() => {});
    chrome.action.setBadgeBackgroundColor({tabId: tab.id, color: isUp ? '#2f7d4f' : '#b3541e'}).catch(() => {});
    // The pause is made here because a hidden tab's timers can be a minute late.
    if (!isUp) await new Promise((resolve) => setTimeout(resolve, MS_BEFORE_CALLING_AGAIN));
    return outcome;
};

chrome.runtime.onConnect.addListener((port) => {
    const hangUp = new AbortController();
    port.onDisconnect.addListener(() => {
        void chrome.runtime.lastError;  // Unread, it would be listed as a fault of the extension's.
        hangUp.abort();
    });
    port.onMessage.addListener(async (request) => {
        const outcome = await relay(request, port.sender.tab, hangUp.signal);
        if (!hangUp.signal.aborted) port.postMessage(outcome);
    });
});

chrome.runtime.onMessage.addListener(({remember, forget}, {tab}, respond) => {
    choiceOf(tab).then(async (choice) => {
        if (choice && remember) await chrome.storage.session.set({game: {at: choice.at, ids: remember}});
        if (choice && forget) await chrome.storage.session.remove('choice');
        respond(choice);
    });
    return true;  // The response comes later.
});
