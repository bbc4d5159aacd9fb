"""What has left `spvdialect.rewrite`."""
