"""What has left `spvdialect.binary`."""
