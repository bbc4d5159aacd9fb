"""Specs as they are written: YAML files, the two small languages, and hook modules."""
