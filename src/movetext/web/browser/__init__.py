"""The back end inside a browser's worker, where static/site/worker.js calls it."""
