// The extension's button: the GM chooses their game's tab here, and sees how things stand. MIT licence.
'use strict';

const MS_BETWEEN_LOOKS = 300;

// For each status: its colour, its headline and what to do.
const FACES = {
    'elsewhere': ['idle', 'No Roll20 game in this tab', 'Go to the tab with your game. If this is it, reload it first.'],
    'unchosen': ['idle', 'This tab is not in use', 'If it is the game that you are running, let Hexmarch type into its chat and read the rolls.'],
    'recognising': ['warn', 'Is this the same game?', 'Its chat has none of the messages that it had before. It may still be loading. If it is your game, say so.'],
    'calling': ['idle', 'Calling Hexmarch…', ''],
    'connected': ['good', 'Connected to Hexmarch', 'Rolls made here reach Hexmarch, and the lines that you send show here.'],
    'no-chat': ['warn', 'No chat box in this tab', 'Let the game load, and put the chat back if it is popped out.'],
    'no-answer': ['warn', 'Hexmarch is not answering', 'Open a campaign in Hexmarch, with the bridge turned on. This tab then connects by itself.'],
    'stranger': ['warn', 'Another program has the port', 'Run "hexmarch bridge --new-port".'],
    'wrong-key': ['warn', 'Hexmarch has another key', 'Run "hexmarch bridge", and load the folder that it names.'],
    'old': ['warn', 'This extension is out of date', 'Run "hexmarch bridge". Then reload the extension, and this tab.'],
    'passed-over': ['warn', 'Another browser has the bridge', 'A tab there was chosen after this one.'],
};
const CAN_BE_CHOSEN = ['unchosen', 'recognising', 'passed-over'];

const part = (id) => document.getElementById(id);
const tell = (tabId, message) => chrome.tabs.sendMessage(tabId, message).catch(() => ({status: 'elsewhere'}));

const show = async (tabId) => {
    const {status, hasChat} = await tell(tabId, {});
    const [colour, headline, advice] = FACES[status === 'connected' && !hasChat ? 'no-chat' : status] ?? FACES.calling;
    document.body.className = colour;
    part('headline').textContent = headline;
    part('advice').textContent = advice;
    part('use').hidden = !CAN_BE_CHOSEN.includes(status);
    part('stop').hidden = status === 'elsewhere' || status === 'unchosen';
};

const stop = async () => {
    const {choice} = await chrome.storage.session.get('choice');
    await chrome.storage.session.remove('choice');
    if (!choice) return;
    await tell(choice.tab, {unchosen: true});
    await chrome.action.setBadgeText({tabId: choice.tab, text: ''}).catch(() => {});  // That tab may be closed.
};

const use = async (tabId) => {
    await stop();
    const at = Date.now();
    await chrome.storage.session.set({choice: {tab: tabId, at}});
    await tell(tabId, {chosen: at});
};

chrome.tabs.query({active: true, currentWindow: true}).then(([{id}]) => {
    part('use').addEventListener('click', () => use(id).then(() => show(id)));
    part('stop').addEventListener('click', () => stop().then(() => show(id)));
    show(id);
    setInterval(show, MS_BETWEEN_LOOKS, id);
});
