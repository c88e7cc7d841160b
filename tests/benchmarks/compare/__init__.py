"""Our server beside Colyseus and a bare socket loop, under one load. See docs/performance.md."""
