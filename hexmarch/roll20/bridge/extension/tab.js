// The chosen tab's talk with Hexmarch, by way of the worker. In any other tab it does nothing. MIT licence.
// The other end is protocol.py.
(() => {
    'use strict';

    const MOST_MESSAGES = 100;
    const MOST_MARKUP = 100000;
    const MOST_SPEAKER = 2000;
    const MOST_ID = 64;
    const MOST_IN_A_REQUEST = 250000;
    const MS_BEFORE_A_NEW_WORKER = 500;

    const idOf = (message) => message.dataset.messageid;
    const fits = ({id, markup, speaker}) => (
        id.length <= MOST_ID && markup.length <= MOST_MARKUP && speaker.length <= MOST_SPEAKER
    );

    const keepLatest = (sightings) => {
        for (const id of [...sightings.keys()].slice(0, -MOST_MESSAGES)) sightings.delete(id);
    };

    class Connection {
        status = 'calling';
        #page = crypto.randomUUID();
        #chosen;
        #run = '';
        #recent = new Map();
        #unsent = new Map();
        #isForwarding = false;
        #ports = new Set();
        #stopWatching;

        constructor(chosen) {
            this.#chosen = chosen;
            this.#stopWatching = chat.watch((messages) => this.#see(messages, false));
            this.#see(chat.messages(), true);
            this.#keepCalling();
        }

        end() {
            this.status = 'unchosen';
            this.#stopWatching();
            this.#ports.forEach((port) => port.disconnect());
        }

        get #isOver() {
            return this.status === 'unchosen' || !chrome.runtime?.id;  // It has no id once the extension is reloaded.
        }

        #see(messages, found) {
            if (this.#isOver || !messages.length) return;
            for (const message of messages.slice(-MOST_MESSAGES)) {
                const id = idOf(message).toWellFormed();
                const markup = message.outerHTML.toWellFormed();
                const speaker = chat.speakerBefore(message).toWellFormed();
                const before = this.#recent.get(id);
                const sighting = {seen: Date.now(), found, ...before, id, markup, speaker};
                if (before?.markup !== markup && fits(sighting)) {
                    this.#recent.set(id, sighting);
                    this.#unsent.set(id, sighting);
                }
            }
            keepLatest(this.#recent);
            keepLatest(this.#unsent);
            chrome.runtime.sendMessage({remember: [...this.#recent.keys()]});
            this.#forward();
        }

        async #keepCalling() {
            let typing = null;
            while (!this.#isOver) {
                const {status, reply} = await this.#ask({waits: true, typing});
                if (this.#isOver) return;
                this.status = status;
                typing = reply?.order ? this.#carryOut(reply.order) : null;
                const run = status === 'passed-over' ? '' : reply?.run ?? '';
                if (run !== this.#run) {
                    this.#run = run;
                    this.#unsent = new Map(this.#recent);
                    this.#forward();
                }
            }
        }

        #carryOut({number, text, until}) {
            const typed = Date.now() <= until && chat.isThere();
            if (typed) chat.type(text);
            return {number, typed};
        }

        async #forward() {
            if (this.#isForwarding) return;
            this.#isForwarding = true;
            while (this.#run && this.#unsent.size && !this.#isOver) {
                const [run, sightings] = [this.#run, this.#nextSightings()];
                const {status, reply} = await this.#ask({sightings});
                const isDealtWith = status === 'refused' || (status === 'connected' && reply.run === run);
                if (isDealtWith && run === this.#run) {
                    sightings.filter((one) => this.#unsent.get(one.id) === one).forEach(({id}) => this.#unsent.delete(id));
                }
            }
            this.#isForwarding = false;
        }

        #nextSightings() {
            let size = 0;
            return [...this.#unsent.values()].filter(({markup, speaker}) => {
                size += markup.length + speaker.length;
                return size <= MOST_IN_A_REQUEST;
            });
        }

        // A port to each request: when this page goes, the port closes, the worker hangs up and Hexmarch knows at once.
        #ask(fields) {
            const about = {run: this.#run, page: this.#page, chosen: this.#chosen, has_chat: chat.isThere()};
            const port = chrome.runtime.connect();
            this.#ports.add(port);
            return new Promise((resolve) => {
                port.onMessage.addListener((outcome) => {
                    if (outcome.status === 'unchosen') this.end();
                    resolve(outcome);
                });
                port.onDisconnect.addListener(() => {
                    void chrome.runtime.lastError;  // Unread, it would be listed as a fault of the extension's.
                    setTimeout(resolve, MS_BEFORE_A_NEW_WORKER, {status: 'calling'});
                });
                port.postMessage({...about, now: Date.now(), ...fields});
            }).finally(() => {
                this.#ports.delete(port);
                port.disconnect();
            });
        }
    }

    // Every game has the same address, and a reload can even land in another. A game is known by its chat's history.
    class Recognition {
        status = 'recognising';

        constructor(ids, recognised) {
            const look = (messages) => {
                if (messages.some((message) => ids.includes(idOf(message)))) recognised();
            };
            this.end = chat.watch(look);
            queueMicrotask(() => look(chat.messages()));
        }
    }

    let activity = null;

    const turnTo = (begin) => {
        activity?.end();
        activity = begin?.() ?? null;
    };

    const resume = (choice) => {
        const connect = () => turnTo(() => new Connection(choice.at));
        // With no history to go by it might be another game, whose GM would get the whispers.
        if (choice.ids.length) turnTo(() => new Recognition(choice.ids, connect));
        else chrome.runtime.sendMessage({forget: true});
    };

    // From the extension's own button. The page cannot send these.
    chrome.runtime.onMessage.addListener(({chosen, unchosen}, _sender, respond) => {
        if (chosen) turnTo(() => new Connection(chosen));
        if (unchosen) turnTo(null);
        respond({status: activity?.status ?? 'unchosen', hasChat: chat.isThere()});
    });

    chrome.runtime.sendMessage({recall: true}).then((choice) => {
        if (choice && !activity) resume(choice);
    });
})();
