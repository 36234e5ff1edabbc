"""`savin bench`: the forwarding rate of one core. docs/performance.md gives the method."""
