"""The bridge to the GM's open Roll20 tab: a browser extension, and the server on 127.0.0.1 that it calls."""
