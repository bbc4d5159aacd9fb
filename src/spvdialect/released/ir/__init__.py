"""What has left `spvdialect.ir`."""
