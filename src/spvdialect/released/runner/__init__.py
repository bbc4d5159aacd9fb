"""What has left `spvdialect.runner`."""
