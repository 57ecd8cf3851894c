"""The Train tab and the training bar."""
