"""Bulletins and worksheets: what they say (`contents`), set as `pdf` or `html`."""
