"""A puzzle with its wording. `reader` says how the parts fit. It is loaded only for such a text."""
