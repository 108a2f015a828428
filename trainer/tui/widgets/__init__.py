"""The widgets that screens are built from. None of them knows which screen it is on."""
