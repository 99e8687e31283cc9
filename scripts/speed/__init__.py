"""The benchmark's measurements. Each writes its own section of docs/speed.md: its method, and its figures."""
