"""What has left `spvdialect.hooks`."""
