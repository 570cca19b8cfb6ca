"""Processes and files: the killable worker, parallel tasks, and writing whole or not at all."""
