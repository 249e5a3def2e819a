"""Many texts and whole files: in order, in bounded memory, on threads or on a cluster."""
