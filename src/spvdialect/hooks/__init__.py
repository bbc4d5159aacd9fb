"""Functions that specs name, for what their languages cannot say. They know ops by trait."""
