"""Released names that have moved, each in a file at its old path. Nothing else imports these.

A file's `__all__` is what the module offered. See `released_folder` and `released_names`.
"""
