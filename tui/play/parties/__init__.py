"""Several parties in the app: switching, the roster screen, and the tick-list that forms one."""
