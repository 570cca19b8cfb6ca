"""Read a substitution cipher that has no word list, by the statistics of its language.

A key's cost is -ln of the probability of the text that it gives, in nats. `solve.py` looks for the
cheapest key, and is the place to start. Nothing here is a proof, so the verdict is only `ranked`.
"""
