"""What writes specs from the definitions of others."""
