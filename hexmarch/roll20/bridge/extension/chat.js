// All that the extension does to Roll20's page: it types into the chat box, and watches the chat. MIT licence.
// The extension's scripts have a global scope of their own, which the page cannot see.
globalThis.chat = (() => {
    'use strict';

    const LOG = '#textchat .content';
    const MESSAGE = '.message[data-messageid]';

    // Roll20 may replace any of these, so they are looked up each time.
    const box = () => document.querySelector('#textchat-input textarea');
    const sendButton = () => document.querySelector('#textchat-input button');
    const messages = () => [...document.querySelectorAll(`${LOG} ${MESSAGE}`)];
    const isThere = () => Boolean(box() && sendButton() && document.querySelector(LOG));

    const type = (line) => {
        const textarea = box();
        const speakingAs = document.querySelector('#speakingas');
        const {value: draft, selectionStart, selectionEnd, selectionDirection} = textarea;
        const speaker = speakingAs?.selectedIndex;
        if (speakingAs) speakingAs.selectedIndex = 0;  // The GM's own account.
        textarea.value = line;
        sendButton().click();
        const boxAfter = box() ?? textarea;
        boxAfter.value = draft;
        boxAfter.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
        const speakingAsAfter = document.querySelector('#speakingas');
        if (speakingAs && speakingAsAfter) speakingAsAfter.selectedIndex = speaker;
    };

    // A message that follows another of the same speaker's does not name them again.
    const speakerBefore = (message) => {
        for (let earlier = message; earlier; earlier = earlier.previousElementSibling) {
            const by = earlier.querySelector(':scope > .by');
            if (by) return earlier === message ? '' : by.outerHTML;
        }
        return '';
    };

    const touchedBy = (changes) => {
        const touched = new Set();
        for (const {target, addedNodes} of changes) {
            for (const node of [target, ...addedNodes]) {
                const message = node.closest?.(MESSAGE);
                if (message) touched.add(message);
                else if (node !== target) node.querySelectorAll?.(MESSAGE).forEach((inner) => touched.add(inner));
            }
        }
        return [...touched];
    };

    // Calls `take` with the messages that appear or change. Returns a function that ends the watch.
    const watch = (take) => {
        let log = null;
        const inside = new MutationObserver((changes) => take(touchedBy(changes)));
        const around = new MutationObserver(() => {
            if (log?.isConnected) return;
            attach();
            take(messages());
        });
        const attach = () => {
            inside.disconnect();
            around.disconnect();
            log = document.querySelector(LOG);
            if (!log) {
                around.observe(document, {childList: true, subtree: true});
                return;
            }
            inside.observe(log, {childList: true, subtree: true});
            // Only its ancestors can take the log away, and the rest of the page changes all the time.
            for (let outer = log.parentNode; outer; outer = outer.parentNode) around.observe(outer, {childList: true});
        };
        attach();
        return () => {
            inside.disconnect();
            around.disconnect();
        };
    };

    return {isThere, messages, speakerBefore, type, watch};
})();
