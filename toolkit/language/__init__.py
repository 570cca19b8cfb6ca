"""Read a cryptogram that has no register, by the statistics of its language."""
