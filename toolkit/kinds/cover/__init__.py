"""Exact covers, as Knuth's DLX programs take them."""
