"""The screens that browse, add and preview cards."""
