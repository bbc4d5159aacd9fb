"""Facts about a whole module. An analysis changes nothing unless its name says so."""
