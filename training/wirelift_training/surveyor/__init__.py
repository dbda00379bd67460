"""The small model that tells sketch from screenshot, and judges a screenshot's scale."""
