"""Speed and memory, as ratios taken in one run. docs/performance.md has the commands and the figures."""
