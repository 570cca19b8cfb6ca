"""Arithmetic as it is done on paper, which the encodings `order` and `direct` write in clauses.

Certificates depend on the exact layout and clauses made here: see `toolkit.jobs.certificates.claims`.
"""
