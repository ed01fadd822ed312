"""Progress: what the stored answers say, and the practice that they call for."""
